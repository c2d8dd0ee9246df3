"""Proof → verdict, and the questions that can still change it."""
