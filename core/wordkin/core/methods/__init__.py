"""How two words are judged: `method`, `model` and `scorer` lay down what all the methods have."""
