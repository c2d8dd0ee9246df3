"""The compiler that has a language model write each module."""
