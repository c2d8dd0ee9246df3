"""The sentences of one chunk, read together."""
