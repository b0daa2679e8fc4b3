"""The words that translate each other in a sentence-aligned corpus, and the cognates among them."""
