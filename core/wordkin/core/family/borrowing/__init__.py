"""The evidence on loans: the shapes of words, their adaptation, and the habits of each meaning."""
