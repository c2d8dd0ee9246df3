"""The embedder, the entailment model and the chat clients."""
