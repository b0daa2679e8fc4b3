"""Training the networks of a predictor. All constants here were chosen on the training sets."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.family.prediction import choices
from wordkin.core.family.prediction.layout import owners_of
from wordkin.core.family.prediction.network import NO_TALLY, blank_network, member, plain_course
from wordkin.core.family.prediction.writing import EDGE_KIND, GAP_KIND, Shape
from wordkin.core.kernels.descent import Course, follow
from wordkin.core.kernels.situations import BUCKETS, GAP, Senses, Sets
from wordkin.core.kernels.transducer import FIXED_ROWS, LAYER, MOST_CHILDREN, Network, blank_scratch
from wordkin.core.kernels.vector import WIDE
from wordkin.core.work import Work, slices_by_cost

_FIRST_WEIGHTS = 0.04  # their standard deviation
_MOST_ROWS = 39_000  # of all members, which makes 5 MB
# A word is learned from all the others of its set half of the time, and else from at least this share.
_LEAST_GIVEN = 0.3
# By the tokens in the sets: the passes over them, of all members together; the share of dropped units;
# and the first rate of learning.
_PASSES = {3_000: 60, 10_000: 32, 100_000: 11, 500_000: 4, 2_000_000: 5.6, 8_000_000: 2}
_DROPOUT = {20_000: 0.5, 500_000: 0}
_RATE = {100_000: 0.033, 500_000: 0.02}
_EPOCHS_PER_MEMBER, _MOST_MEMBERS = 14, 4
_LARGE = 30_000  # tokens, from which runs of them are worth learning
_TRIAL_AT, _CATCH_UP = 0.75, 3  # the share of the epochs; and how often a held-out word then comes in each
_MASKS = 512
_CELLS_PER_JOB = 10_000
_WEIGHT_BYTES, _LETTER_BYTES, _WORD_BYTES = 12, 16, 100  # of memory


class Plan(NamedTuple):
    """The less there is to learn from, the more networks, passes and dropout."""

    members: int
    epochs: int
    dropout: float
    rate: float
    reach: int
    phrases: bool
    direct: int  # the weights for cues, in each member

    @classmethod
    def of(cls, sets: Sets) -> "Plan":
        size = int(np.count_nonzero(sets.cells))
        passes = math.exp(_by_size(size, {tokens: math.log(count) for tokens, count in _PASSES.items()}))
        members = min(max(int(passes / _EPOCHS_PER_MEMBER), 1), _MOST_MEMBERS)
        mostly_pairs = np.median(np.diff(sets.offsets)) == 2
        return cls(
            members=members,
            epochs=round(passes / members),
            dropout=_by_size(size, _DROPOUT),
            rate=_by_size(size, _RATE),
            reach=4 if mostly_pairs and size > _LARGE else 2,
            phrases=bool(mostly_pairs or size > _LARGE),
            direct=1 << min(max(size.bit_length() + 3, 14), 20),
        )

    @property
    def trial_epoch(self) -> int:
        """When the held-out sets are predicted. After that they are learned too, unless they are few."""
        return self.epochs if self.epochs < 10 else round(_TRIAL_AT * self.epochs)


def _by_size(size: int, values: dict[int, float]) -> float:
    return float(np.interp(math.log(size), np.log(list(values)), list(values.values())))


class Lessons(NamedTuple):
    sets: Sets
    weights: Floats  # of the sets
    folds: Ints  # for each set, the member that holds it out, if any does


class Training:
    """The members of an ensemble while they learn."""

    def __init__(
        self, lessons: Lessons, plan: Plan, shapes: Sequence[Shape], closeness: Floats, work: Work
    ) -> None:
        self._sets, self._plan = sets, _ = lessons.sets, plan
        traits = [
            (GAP_KIND, 0, GAP_KIND, 0),
            (EDGE_KIND, 0, EDGE_KIND, 0),
            *(shape.traits for shape in shapes),
        ]
        senses = Senses(np.array(traits, np.int32), plan.reach, plan.phrases, closeness)
        most_rows, letters = _MOST_ROWS // plan.members, len(closeness) * len(traits)
        weights, words = _MOST_ROWS * WIDE + plan.members * plan.direct, plan.members * len(sets.languages)
        work.reserve("the predictor", _WEIGHT_BYTES * weights + _LETTER_BYTES * letters + _WORD_BYTES * words)
        used = np.repeat(sets.languages, np.diff(sets.starts)) * len(traits) + sets.cells
        counts = np.bincount(used[sets.cells != GAP], minlength=letters).reshape(-1, len(traits))
        self.nodes = choices.grow(shapes, counts, most_rows // 2, work)
        taken = max(int(self.nodes[:, 2:].max()) + 1, FIXED_ROWS)
        counter = blank_network(senses, self.nodes, np.zeros(0, np.int32), 1, taken, 2 * MOST_CHILDREN)
        self.buckets = _common_features(counter, sets, most_rows - taken, work)
        rows, direct = taken + len(self.buckets), plan.direct + MOST_CHILDREN
        self.network = blank_network(senses, self.nodes, self.buckets, plan.members, rows, direct)
        self._pupils = [
            _Pupil(self.network, number, lessons, plan) for number in work.each(range(plan.members), 1)
        ]

    def run(self, epochs: range, work: Work) -> None:
        """The members learn side by side, each on one thread, so threads change nothing."""

        def study(job: tuple[_Pupil, Course]) -> None:
            pupil, course = job
            follow(pupil.network, self._sets, course, pupil.scratch)

        for epoch in epochs:
            courses = [pupil.courses(epoch) for pupil in work.each(self._pupils, 1)]
            for turn in range(turns := max(map(len, courses))):
                jobs = zip(self._pupils, courses, strict=True)
                list(work.map(study, [(pupil, own[turn]) for pupil, own in jobs if turn < len(own)]))
                work.on_progress("learning to predict", (epoch + (turn + 1) / turns) / self._plan.epochs)


def _common_features(network: Network, sets: Sets, most: int, work: Work) -> Ints:
    """The buckets of the commonest features that occur more than once."""
    tally, owners, widths = np.zeros(BUCKETS, np.int32), owners_of(sets), np.diff(sets.starts)
    scratch = blank_scratch(network, int(widths.max()))
    for run in work.each(slices_by_cost(widths, _CELLS_PER_JOB), 1):
        follow(network, sets, plain_course(np.arange(run.start, run.stop), owners[run], tally), scratch)
    repeated = np.flatnonzero(tally > 1)
    return repeated[np.argsort(-tally[repeated], kind="stable")[:most]]


class _Pupil:
    """One member in training, with its own randomness."""

    def __init__(self, ensemble: Network, number: int, lessons: Lessons, plan: Plan) -> None:
        self.network, self._weights, self._plan = member(ensemble, number), lessons.weights, plan
        self._random = random = np.random.default_rng(number)
        self._owners, self._widths = owners_of(lessons.sets), np.diff(lessons.sets.starts)
        self._held = lessons.folds[self._owners] == number
        self._boost = 1 / (1 - plan.dropout)
        self._masks = ((random.random((_MASKS, WIDE)) >= plan.dropout) * self._boost).astype(np.float32)
        self.scratch = blank_scratch(self.network, int(self._widths.max()))
        random.standard_normal(dtype=np.float32, out=(rows := self.network.rows[0, LAYER:]))
        rows *= _FIRST_WEIGHTS

    def courses(self, epoch: int) -> list[Course]:
        """One pass over the words, in short runs. Over all passes, the rate falls evenly to nothing."""
        repeats = np.where(self._held, 0 if epoch < self._plan.trial_epoch else _CATCH_UP, 1)
        words = self._random.permutation(np.arange(len(repeats)).repeat(repeats))
        owners, left = (
            self._owners[words],
            1 - (epoch + np.arange(len(words)) / len(words)) / self._plan.epochs,
        )
        rates = self._plan.rate * left * self._weights[owners]
        shares = self._random.uniform(_LEAST_GIVEN, 2 - _LEAST_GIVEN, len(words))
        runs = slices_by_cost(self._widths[words], _CELLS_PER_JOB)
        seeds = self._random.integers(1 << 62, size=len(runs)).tolist()
        return [
            Course(words[run], owners[run], rates[run], shares[run], self._masks, self._boost, seed, NO_TALLY)
            for run, seed in zip(runs, seeds, strict=True)
        ]
