"""Every door timed against its peer in the same run: python -m benchmarks.speed DATA [PART ...]"""
