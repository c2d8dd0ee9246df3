"""File → text → blocks with offsets → chunks."""
