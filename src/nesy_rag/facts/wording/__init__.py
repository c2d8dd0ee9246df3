"""The English of questions and replies: what they ask, and when two wordings agree."""
