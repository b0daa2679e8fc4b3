"""What is known of a word list's meanings from their names alone."""

from collections.abc import Iterable

import numpy as np

from wordkin.core.meaning.stability import names, shipped
from wordkin.core.work import Work


class Senses:
    """By the number of each meaning, which counts in order of first appearance."""

    def __init__(self, meanings: Iterable[str], work: Work) -> None:
        self.names = list(dict.fromkeys(work.each(meanings)))
        self.ranks = np.argsort(sorted(range(len(self.names)), key=self.names.__getitem__))
        table = shipped()
        profiles = [next((table[x] for x in names(one) if x in table), None) for one in work.each(self.names)]
        self.is_basic = np.array([profile is not None for profile in profiles])
        self.stabilities = np.array([profile[0] if profile else 0 for profile in profiles], np.float64)
