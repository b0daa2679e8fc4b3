"""Many languages at once: the comparative method."""
