"""A lead-in and its items → one condition."""
