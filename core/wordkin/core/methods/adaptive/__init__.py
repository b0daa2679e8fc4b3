"""The default method: a prior from many families, adapted to the two languages without labels."""

from wordkin.core.methods.adaptive.method import Adaptive

__all__ = ["Adaptive"]
