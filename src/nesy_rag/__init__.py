"""Answer questions from policy documents by running them as Prolog."""
