"""Proofs and rules in plain words."""
