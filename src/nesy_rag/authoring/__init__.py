"""Getting documents and rules into the store, and rules out of it."""
