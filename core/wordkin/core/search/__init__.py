"""Alignment scores of pairs, and the best of all pairs."""
