"""The default method: a prior from many families, adapted to the two languages without labels."""
