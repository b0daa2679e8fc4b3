"""The evidence in two documents that translate each other."""
