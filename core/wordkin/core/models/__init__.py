"""What was learned about a language pair: its content, its file, and where it is kept."""
