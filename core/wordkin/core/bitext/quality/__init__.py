"""Whether a pair of sentences is a good translation, as a noisy corpus itself teaches."""
