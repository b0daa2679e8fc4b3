"""Fitting the shipped parameters of `adaptive`."""
