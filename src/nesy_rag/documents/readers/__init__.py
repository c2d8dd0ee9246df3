"""One reader a format. Each gives the parts of a file, which `writing` turns into Markdown."""
