"""One module for each kind of evidence that two words are cognate."""
