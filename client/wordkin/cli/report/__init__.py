"""A result as one HTML page that works offline."""

from wordkin.cli.report.pairs import of_ranking
from wordkin.cli.report.patterns import of_patterns
from wordkin.cli.report.sets import of_sets
from wordkin.cli.report.tree import of_relations

__all__ = ["of_patterns", "of_ranking", "of_relations", "of_sets"]
