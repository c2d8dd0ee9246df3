"""Typed values, and facts read from a story or from earlier answers."""
