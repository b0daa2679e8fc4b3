"""Counting by groups."""

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs


def pair_numbers(first: Ints, second: Ints) -> Ints:
    """A number from 0 for each distinct pair of numbers, none of which is negative."""
    return np.unique(Pairs(first, second).keys, return_inverse=True)[1]


def sums_by(groups: Ints, values: Floats, count: int = 0) -> Floats:
    return np.asarray(np.bincount(groups, values, count), np.float64)


def sum_of_others(values: Floats, groups: Ints, parts: Ints) -> Floats:
    """For each item, the sum over its group, less that over its own part of the group."""
    return sums_by(groups, values)[groups] - sums_by(parts, values)[parts]
