"""How related languages are, and their tree."""
