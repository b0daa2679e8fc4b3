"""Correspondence patterns, their conditions and their exceptions."""
