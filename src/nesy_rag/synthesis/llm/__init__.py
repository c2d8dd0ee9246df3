"""The paper's compiler: a language model writes each chunk's module, and the checker judges it."""
