"""What is learned about a whole family, as plain data."""
