"""The Wordkin SDK."""
