"""Compile the table of English word vectors: python -m tools.compile_vectors

Each word is encoded alone by all-MiniLM-L6-v2, and reduced to its principal components. This needs the
`vectors` extra, and downloads the encoder.
"""

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from tools.adaptive.learner import DATA
from wordkin.core.meaning import wordnet

ENCODER = "Xenova/all-MiniLM-L6-v2"  # the ONNX form of sentence-transformers/all-MiniLM-L6-v2
DIMENSIONS = 96
MOST_PIECES = 2  # the encoder knows little of a word that it cuts into more
LEVELS = 31  # on each side of zero; fewer than a byte holds, so that the table compresses
BATCH = 512


def chosen_words(tokenizer: Tokenizer) -> list[str]:
    """The encoder's own whole words, and WordNet's lemmas that it nearly has."""
    candidates = {*tokenizer.get_vocab(), *wordnet.load().numbers}
    words = sorted(word for word in candidates if word.isascii() and word.isalpha() and len(word) > 1)
    pieces = tokenizer.encode_batch(words, add_special_tokens=False)
    return [word for word, own in zip(words, pieces, strict=True) if len(own) <= MOST_PIECES]


def encode(words: list[str], tokenizer: Tokenizer) -> np.ndarray:
    session = InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    tokenizer.enable_padding()
    vectors = []
    for start in range(0, len(words), BATCH):
        batch = tokenizer.encode_batch(words[start : start + BATCH])
        ids, mask = np.array([one.ids for one in batch]), np.array([one.attention_mask for one in batch])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        vectors.append((states * mask[..., None]).sum(1))
    return unit(np.concatenate(vectors))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.no_padding()
    words = chosen_words(tokenizer)
    vectors = encode(words, tokenizer)
    vectors -= vectors.mean(0)
    _, components = np.linalg.eigh(vectors.T @ vectors)
    reduced = unit(vectors @ components[:, -DIMENSIONS:])
    levels = (reduced / np.abs(reduced).max() * LEVELS).round().astype(np.int8)
    text = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez_compressed(DATA / "vectors.npz", words=text, vectors=levels)


if __name__ == "__main__":
    main()
