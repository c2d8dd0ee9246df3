"""The parts of reading a story: its clauses, people, amounts, places and evidence."""
