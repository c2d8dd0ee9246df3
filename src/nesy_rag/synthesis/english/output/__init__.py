"""Statements → Prolog text."""
