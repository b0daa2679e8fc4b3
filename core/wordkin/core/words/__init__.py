"""From text to packed arrays of symbols, each with its sound."""
