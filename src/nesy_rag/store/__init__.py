"""Documents, modules and vectors in a database."""
