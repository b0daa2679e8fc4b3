"""Running text: its tokens, the evidence in two sentences, sentence alignment and lexicons."""
