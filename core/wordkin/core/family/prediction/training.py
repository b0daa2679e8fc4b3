"""Training the networks of a predictor. The less there is to learn from, the more networks and passes."""

import math
import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.family.prediction import choices
from wordkin.core.family.prediction.layout import owners_of
from wordkin.core.family.prediction.network import ONES, blank_network, member
from wordkin.core.family.prediction.writing import EDGE_KIND, GAP_KIND, Shape
from wordkin.core.kernels.situations import BUCKETS, GAP, Senses, Sets
from wordkin.core.kernels.transducer import LAYER, MOST_CHILDREN, Course, Network, blank_scratch, follow
from wordkin.core.kernels.vector import LANES
from wordkin.core.work import Work, slices_by_cost

HP=dict(shared=.6,own=1,ownpow=.15,fade=.6,fade2=.5,ownreach=1,qreach=1,cuectx=.5,phr=.7,lang=1,pos=.5,hist=.4,hcue=.5,lown=.6,lshared=1,kreach=5,ldirect=3,ltrust=2,llayer=.3,lemb=1,small=.04,close=0,skip=.15,most=12,nphr=2,
 rate=.035,full=.5,low=.3,init=.04,oinit=.05,passes=1,drop=-1,phrases=-1,members=-1,reach=-1,width=128,seed=0,nback=4,hold=.1,least=4,catch=3,trial=.75)
_MOST_WEIGHTS = 5_000_000  # in the rows of all members
_MASKS = 1024
_CELLS_PER_JOB = 10_000
_NO_TALLY = np.zeros(0, np.int32)


class Plan(NamedTuple):
    members: int
    epochs: int
    dropout: float
    reach: int
    phrases: bool
    direct: int  # the weights for cues, in each member

    @property
    def trial_epoch(self) -> int:
        """When the held-out sets are predicted. After that they are learned too, unless they are few."""
        return self.epochs if self.epochs < 10 else round(HP['trial'] * self.epochs)

    @classmethod
    def of(cls, sets: Sets) -> "Plan":
        size = np.count_nonzero(sets.cells)
        passes = min(HP["passes"] * 60 * (10_000 / size) ** 0.58, 120)
        members = int(min(max(passes // 16, 1), 6)) if HP["members"] < 0 else int(HP["members"])
        alone = len(sets.languages) < 2.5 * (len(sets.offsets) - 1)
        large = size > 30_000
        return cls(
            members,
            max(round(passes / members), int(HP["least"]) if size < 4_000_000 else 2),
            float(np.interp(math.log10(size), (4.3, 5.7), (0.5, 0))) if HP["drop"] < 0 else HP["drop"],
            (4 if alone and large else 2) if HP["reach"] < 0 else int(HP["reach"]),
            (alone or large) if HP["phrases"] < 0 else bool(HP["phrases"]),
            1 << int(np.clip(math.log2(size * 16), 14, 20)),
        )


class Lessons(NamedTuple):
    sets: Sets
    weights: Floats  # of the sets
    folds: Ints  # for each set, the member that does not learn from it, if there is such a one


class Training:
    """The members of an ensemble while they learn."""

    def __init__(self, lessons: Lessons, plan: Plan, shapes: Sequence[Shape], closeness: Floats, work: Work) -> None:
        sets, width = lessons.sets, int(HP["width"])
        traits = [(GAP_KIND, 0, GAP_KIND, 0), (EDGE_KIND, 0, EDGE_KIND, 0), *(shape.traits for shape in shapes)]
        senses = Senses(np.array(traits, np.int32), plan.reach, len(closeness), plan.phrases, closeness, np.array(list(HP.values()), float))
        most_rows = min(_MOST_WEIGHTS // (plan.members * width), 1 << 16)
        work.reserve("the predictor", 12 * (_MOST_WEIGHTS + plan.members * plan.direct) + 16 * len(closeness) * len(traits))
        letters = np.repeat(sets.languages, np.diff(sets.starts)) * len(traits) + sets.cells
        counts = np.bincount(letters, minlength=len(closeness) * len(traits)).reshape(-1, len(traits))
        counts[:, GAP] = 0
        nodes = choices.grow(shapes, counts, LAYER + 2 * width, most_rows // 2, work)
        fixed_rows = int(nodes[:, 2:].max()) + 1
        counter = blank_network(senses, nodes, np.zeros(0, np.int32), 1, width, fixed_rows, LANES)
        buckets = _common_features(counter, sets, most_rows - fixed_rows, work)
        rows, direct = fixed_rows + len(buckets), plan.direct + MOST_CHILDREN
        network = blank_network(senses, nodes, buckets, plan.members, width, rows, direct)
        self.network, self.nodes, self.buckets, self._sets, self._plan = network, nodes, buckets, sets, plan
        self._pupils = [_Pupil(member(network, number), number, lessons, plan) for number in range(plan.members)]

    def run(self, epochs: range, work: Work) -> None:
        def study(job: tuple[_Pupil, Course]) -> None:
            follow(job[0].network, self._sets, job[1], job[0].scratch)

        for epoch in epochs:
            courses = [pupil.courses(epoch) for pupil in work.each(self._pupils, 1)]
            for turn in range(turns := max(map(len, courses))):
                jobs = zip(self._pupils, courses, strict=True)
                list(work.map(study, [(pupil, own[turn]) for pupil, own in jobs if turn < len(own)]))
                work.on_progress("learning to predict", (epoch + (turn + 1) / turns) / self._plan.epochs)


def whole_course(words: Ints, owners: Ints, tally: Ints = _NO_TALLY) -> Course:
    """A course that learns nothing, and drops no word and no unit."""
    return Course(words, owners, np.zeros(len(words)), np.ones(len(words)), ONES, 1.0, 0, tally)


def _common_features(network: Network, sets: Sets, most: int, work: Work) -> Ints:
    """The buckets of the commonest features that occur more than once."""
    tally, owners, widths = np.zeros(BUCKETS, np.int32), owners_of(sets), np.diff(sets.starts)
    scratch = blank_scratch(network, int(HP["most"]), int(widths.max()))
    for run in work.each(slices_by_cost(widths, _CELLS_PER_JOB), 1):
        follow(network, sets, whole_course(np.arange(run.start, run.stop), owners[run], tally), scratch)
    repeated = np.flatnonzero(tally > 1)
    return repeated[np.argsort(-tally[repeated], kind="stable")[:most]]


class _Pupil:
    """One member in training, with its own randomness."""

    def __init__(self, network: Network, number: int, lessons: Lessons, plan: Plan) -> None:
        self.network, self._lessons, self._plan = network, lessons, plan
        self._random = random = np.random.default_rng(number + int(HP["seed"]))
        self._owners, self._widths = owners_of(lessons.sets), np.diff(lessons.sets.starts)
        self._held = lessons.folds[self._owners] == number
        self._boost = 1 / (1 - plan.dropout)
        self._masks = ((random.random((_MASKS, LANES)) >= plan.dropout) * self._boost).astype(np.float32)
        self.scratch = blank_scratch(network, int(HP["most"]), int(self._widths.max()))
        rows = network.rows.reshape(-1, network.width)
        random.standard_normal(dtype=np.float32, out=rows[LAYER:])
        rows[LAYER:] *= HP["init"]

    def courses(self, epoch: int) -> list[Course]:
        """One pass over the words, in short runs. The rate falls evenly to nothing."""
        random, repeats = self._random, 0 if epoch < self._plan.trial_epoch else int(HP['catch'])
        words = random.permutation(np.arange(len(self._held)).repeat(np.where(self._held, repeats, 1)))
        owners = self._owners[words]
        left = 1 - (epoch + np.arange(len(words)) / len(words)) / self._plan.epochs
        rates = HP["rate"] * left * self._lessons.weights[owners]
        shares = np.where(random.random(len(words)) < HP["full"], 1, random.uniform(HP["low"], 1, len(words)))
        return [
            Course(words[run], owners[run], rates[run], shares[run], self._masks, self._boost, int(random.integers(1 << 62)), _NO_TALLY)
            for run in slices_by_cost(self._widths[words], _CELLS_PER_JOB)
        ]
