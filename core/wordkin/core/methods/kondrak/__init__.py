"""Kondrak 2004, and two of its parts as methods of their own: ALINE and recurrent correspondences."""
