"""The built-in compiler for English."""
