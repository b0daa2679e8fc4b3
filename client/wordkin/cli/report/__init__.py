"""A result as one HTML page that works offline."""

from wordkin.cli.report.page import of_ranking, of_sets

__all__ = ["of_ranking", "of_sets"]
