"""What a policy owner does with the rules: read, approve, test, compare and record."""
