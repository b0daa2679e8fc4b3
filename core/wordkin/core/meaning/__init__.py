"""What glosses and concepts say: WordNet, related entries, and how well a meaning keeps its word."""
