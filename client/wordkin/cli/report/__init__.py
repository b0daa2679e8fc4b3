"""A result as one HTML page that works offline."""

from wordkin.cli.report.pairs import of_ranking

__all__ = ["of_ranking"]
