"""The parts of reading a history: matching questions, and joining what the replies tell."""
