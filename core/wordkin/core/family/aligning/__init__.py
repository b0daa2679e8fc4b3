"""Multiple alignment of cognate sets."""
