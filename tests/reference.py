"""Slow, obvious versions of the measures, written from the papers. A word is a list of segments."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product

# Kondrak 2000: places, manner, and the other features that are not 0.
FEATURES = {
    "p": ([1.0], 1.0, {}),
    "b": ([1.0], 1.0, {"voice": 1}),
    "t": ([0.85], 1.0, {}),
    "d": ([0.85], 1.0, {"voice": 1}),
    "k": ([0.6], 1.0, {}),
    "m": ([1.0], 1.0, {"voice": 1, "nasal": 1}),
    "n": ([0.85], 1.0, {"voice": 1, "nasal": 1}),
    "f": ([0.95], 0.8, {}),
    "θ": ([0.9], 0.8, {}),
    "s": ([0.85], 0.8, {}),
    "ʃ": ([0.75], 0.8, {}),
    "h": ([0.1], 0.8, {}),
    "l": ([0.85], 0.6, {"voice": 1, "lateral": 1}),
    "r": ([0.8], 0.6, {"voice": 1, "retroflex": 1}),
    "j": ([0.7], 0.4, {"voice": 1, "high": 1, "back": 1}),
    "w": ([0.6, 1.0], 0.4, {"voice": 1, "high": 1, "round": 1}),
    "i": ([0.7], 0.4, {"voice": 1, "syllabic": 1, "high": 1, "back": 1}),
    "e": ([0.7], 0.2, {"voice": 1, "syllabic": 1, "high": 0.5, "back": 1}),
    "a": ([0.6], 0.0, {"voice": 1, "syllabic": 1, "back": 0.5}),
    "o": ([0.6], 0.2, {"voice": 1, "syllabic": 1, "high": 0.5, "round": 1}),
    "u": ([0.6], 0.4, {"voice": 1, "syllabic": 1, "high": 1, "round": 1}),
}
# Skip, substitution, expansion, vowel, and the salience of length.
COSTS = {"default": (-10, 35, 45, 10, 1), "tuned": (-1, 10, 15, 1, 5)}


def is_vowel(segment):
    return segment[0] in FEATURES and FEATURES[segment[0]][1] <= 0.4


@cache
def distance(p, q, setting="default"):
    """A segment is a letter with marks, of which only length and aspiration count; or an unknown symbol."""
    if p[0] not in FEATURES or q[0] not in FEATURES:
        return 0 if p == q else 100
    (p_places, p_manner, x), (q_places, q_manner, y) = FEATURES[p[0]], FEATURES[q[0]]
    x, y = (one | {"long": "ː" in text, "aspirated": "ʰ" in text} for one, text in ((x, p), (y, q)))
    saliences, total = {"syllabic": 5, "nasal": 10, "retroflex": 10}, 0
    if is_vowel(p) and is_vowel(q):
        saliences |= {"high": 5, "back": 5, "round": 5, "long": COSTS[setting][4]}
    else:
        saliences |= {"voice": 10, "lateral": 10, "aspirated": 5}
        total = 50 * abs(p_manner - q_manner) + 40 * min(abs(a - b) for a in p_places for b in q_places)
    return round(total + sum(s * abs(x.get(name, 0) - y.get(name, 0)) for name, s in saliences.items()), 6)


def aline_raw(x, y, setting="default"):
    skip, substitution, expansion, vowel, _ = COSTS[setting]

    def substitute(p, q):
        # Wordkin keeps different letters half a point apart even where their features agree.
        apart = max(distance(p, q, setting), 0.5 * (p != q))
        return substitution - apart - vowel * (is_vowel(p) + is_vowel(q))

    def expand(p, q, r):
        first, second = distance(p, q, setting), distance(p, r, setting)
        if not (first and second):
            return float("-inf")
        return expansion - first - second - vowel * (is_vowel(p) + max(is_vowel(q), is_vowel(r)))

    s = [[0] * (len(y) + 1) for _ in range(len(x) + 1)]
    for i in range(1, len(x) + 1):
        for j in range(1, len(y) + 1):
            ways = [0, s[i - 1][j] + skip, s[i][j - 1] + skip]
            ways.append(s[i - 1][j - 1] + substitute(x[i - 1], y[j - 1]))
            if j > 1:
                ways.append(s[i - 1][j - 2] + expand(x[i - 1], y[j - 2], y[j - 1]))
            if i > 1:
                ways.append(s[i - 2][j - 1] + expand(y[j - 1], x[i - 2], x[i - 1]))
            s[i][j] = max(ways)
    return max(map(max, s))


def aline(x, y, setting="default"):
    _, substitution, _, vowel, _ = COSTS[setting]
    own = [sum(substitution - 2 * vowel * is_vowel(p) for p in word) for word in (x, y)]
    return min(1, aline_raw(x, y, setting) / max(own))


def dice(x, y):
    first, second = (Counter(list(pairwise(word)) or [word[0]]) for word in (x, y))
    return 2 * (first & second).total() / (first.total() + second.total())


def fused(word, units):
    """A word as tuples of segments, with the longest unit taken from the left."""
    found, at = [], 0
    while at < len(word):
        fitting = [unit for unit in units if unit and tuple(word[at : at + len(unit)]) == unit]
        found.append(max(fitting, key=len, default=(word[at],)))
        at += len(found[-1])
    return found


def correspondences(x, y, table):
    """Kondrak 2002. `table` is a set of pairs of tuples of segments."""
    table = {rule for rule in table if all(rule)}
    a, b = fused(x, {p for p, _ in table}), fused(y, {q for _, q in table})
    s = {(0, 0): 0}
    for i in range(len(a) + 1):
        for j in range(len(b) + 1):
            ways = [s[i - 1, j] - 0.15 * len(a[i - 1])] if i else []
            if j:
                ways.append(s[i, j - 1] - 0.15 * len(b[j - 1]))
            if i and j and (a[i - 1], b[j - 1]) in table:
                ways.append(s[i - 1, j - 1] + (len(a[i - 1]) + len(b[j - 1])) / 2)
            s[i, j] = max(ways, default=0)
    return max(s.values()) / ((len(x) + len(y)) / 2)


def covered(x, y, table):
    """Whether the rules spell out both words from end to end."""
    reached = {(0, 0)}
    for i, j in product(range(len(x) + 1), range(len(y) + 1)):
        for p, q in table if (i, j) in reached else ():
            if tuple(x[i : i + len(p)]) == p and tuple(y[j : j + len(q)]) == q:
                reached.add((i + len(p), j + len(q)))
    return (len(x), len(y)) in reached


def fractional_links(x, y, valid):
    """Each link's share of the best alignments, by trying every set of links that do not cross."""
    alignments = [(0, [])]
    for count in range(1, min(len(x), len(y)) + 1):
        for rows in combinations(range(len(x)), count):
            for columns in combinations(range(len(y)), count):
                links = [(x[i], y[j]) for i, j in zip(rows, columns, strict=True)]
                if all(link in valid for link in links):
                    skipped = rows[-1] + 1 + columns[-1] + 1 - 2 * count
                    alignments.append((100 * count - 15 * skipped, links))
    top = max(score for score, _ in alignments)
    best = [links for score, links in alignments if score == top]
    shares = Counter()
    for links in best:
        for link in links:
            shares[link] += 1 / len(best)
    return shares
