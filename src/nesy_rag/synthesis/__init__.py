"""Chunk → module text."""
