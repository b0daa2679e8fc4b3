"""Many languages at once: cognate sets."""
