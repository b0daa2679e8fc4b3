"""Pairs, word lists and vocabularies: scores, rivals, probabilities, and the models that they teach."""
