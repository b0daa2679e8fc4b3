"""How well each meaning keeps its word: "two" has cognates far more often than "dirty"."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

import msgspec
import numpy as np

from wordkin.core.arrays import Floats, log_odds_of

# By concept: what it adds to the log odds of a pair, over all families and then as seen from each one.
Stabilities = Mapping[str, Sequence[float]]
_NOTE = re.compile(r"\(.*?\)|\[.*?\]|[*?!]")
_LONGEST_LABEL = 200
_POOLED = 0  # the profile over all families
_TEMPER = 0.5  # neighbouring concepts are not independent witnesses


@cache
def shipped() -> Stabilities:
    return msgspec.json.decode(
        (files("wordkin.core") / "data/stability.json").read_bytes(), type=dict[str, list[float]]
    )


@lru_cache(maxsize=1 << 14)
def names(meaning: str) -> list[str]:
    """The concepts that a label may stand for."""
    parts = re.split(r"[,/;]| or ", _NOTE.sub("", meaning[:_LONGEST_LABEL].lower().replace("_", " ")))
    return [re.sub(r"^(to be|to|the|an?) ", "", " ".join(part.split())) for part in parts]


def stability(meanings: Sequence[str], log_odds: Floats, prior: float, profiles: Stabilities) -> Floats:
    """What each pair's meaning adds. Families differ, so the profiles that fit the list count most."""
    found = [
        next((profiles[name] for name in names(meaning) if name in profiles), None) for meaning in meanings
    ]
    known, added = np.array([row is not None for row in found]), np.zeros(len(meanings))
    if known.any():
        effects = np.array([row for row in found if row is not None])
        before = effects + log_odds_of(prior)
        likelihoods = np.logaddexp(0, before + log_odds[known, None]) - np.logaddexp(0, before)
        fit = _TEMPER * likelihoods.sum(0)
        fit[_POOLED] += np.log(len(fit))  # an unknown family is as likely as all the known ones together
        weights = np.exp(fit - fit.max())
        added[known] = (effects * weights).sum(1) / weights.sum()
    return added
