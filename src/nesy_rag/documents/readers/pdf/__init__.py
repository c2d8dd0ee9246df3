"""PDF: words → rows in reading order → tables, paragraphs and headings."""
