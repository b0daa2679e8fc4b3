"""The pair HMM of `adaptive`: a prior learned across families, which adapts to two languages."""
