"""What the HMM makes of each segment of one language. Nothing here depends on the other language's words."""

import numpy as np

from wordkin.core.arrays import Floats, sigmoid
from wordkin.core.kernels import features, hmm
from wordkin.core.methods.adaptive import embedding
from wordkin.core.methods.adaptive.inventory import Inventory
from wordkin.core.networks import Networks
from wordkin.core.words.encoding import Words
from wordkin.core.words.letters import WHOLE
from wordkin.core.work import Work, slices

# What the `places` network knows of a letter, after its sound.
COMMONNESS, READINESS, HAS_INVENTORY, HAS_LINKS, TRAITS = range(embedding.SIZE, embedding.SIZE + 5)
_WORDS_AT_ONCE = 512


class WeighedWords:
    """Words, with the importance of each segment and the odds of leaving it out."""

    def __init__(
        self, words: Words, inventory: Inventory | None, has_links: bool, networks: Networks, work: Work
    ) -> None:
        self.words = words
        self.groups = words.groups({letter.key for letter in inventory.letters} if inventory else ())
        self.placed = self.groups.of_symbol[words.symbols]  # the group of each segment
        self.embedded = embedding.embed(self.groups.members, words.in_spelling)
        self.traits = np.zeros((len(self.embedded), TRAITS), np.float32)
        self.traits[:, : embedding.SIZE] = self.embedded
        if inventory:
            self.traits[:, COMMONNESS : READINESS + 1] = inventory.traits(self.groups.keys)
            self.traits[:, HAS_INVENTORY], self.traits[:, HAS_LINKS] = 1, has_links

        def weigh(run: slice) -> Floats:
            offsets = words.offsets[run.start : run.stop + 1]
            return networks["places"](features.places(self.placed, offsets, self.traits))

        parts = list(work.map(weigh, slices(len(words), _WORDS_AT_ONCE)))
        self.outputs = parts[0] if len(parts) == 1 else np.concatenate(parts)
        by_segment, biases = hmm.settle(self.outputs, sigmoid(self.outputs), words.offsets)
        work.check()
        np.exp(by_segment[hmm.GAP :], out=by_segment[hmm.GAP :])
        self.track = hmm.Track(
            words.offsets, self.placed.astype(np.uint32), words.symbols, by_segment, biases
        )

        # For each word, whether it matches only as a whole; or None if no word does.
        whole = [segment.key.startswith(WHOLE) and segment.key != WHOLE for segment in words.alphabet]
        self.whole = np.array(whole)[words.symbols[words.offsets[:-1]]] if any(whole) else None
