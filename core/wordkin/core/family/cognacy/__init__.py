"""Finding cognate sets, of words or of morphemes."""
