"""Question → chunks → claims → query."""
