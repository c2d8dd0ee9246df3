"""English as both the compiler and the fact readers need it."""
