"""Compiled inner loops. All Numba code lives here, so that one hash of this folder keys its cache."""
