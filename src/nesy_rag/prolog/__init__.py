"""SWI-Prolog, the checker and the meta-interpreter."""
