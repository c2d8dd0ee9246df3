"""Sharing a large compile among workers, through a queue in the store's PostgreSQL database."""
