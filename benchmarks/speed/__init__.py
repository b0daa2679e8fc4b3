"""Every door against its peer in one run, with AVX2 alone: python -m benchmarks.speed DATA [PART ...]"""
