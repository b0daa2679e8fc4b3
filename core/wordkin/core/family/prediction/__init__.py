"""Predicting the word that a language lacks, from its cognates in others."""
