"""Aligning the sentences of documents that translate each other."""
