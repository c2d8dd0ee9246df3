"""The built-in compiler: blocks → statements → typed facts and questions → Prolog text."""
