"""Words that state a condition → typed facts and questions."""
