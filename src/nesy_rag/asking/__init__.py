"""Case → query and facts → verdict → result."""
