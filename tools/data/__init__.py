"""Building the gold data from its public repositories."""
