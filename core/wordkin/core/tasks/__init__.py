"""The jobs that callers ask for, each from words to a result."""
