"""One sentence → statements about outcomes."""
