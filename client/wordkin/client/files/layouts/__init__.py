"""From a table to the words of its languages, wherever it keeps them."""
