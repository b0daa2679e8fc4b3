"""Many documents: which translate each other, and their sentences."""
