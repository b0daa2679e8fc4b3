"""From cognate sets to the model of their family."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints, offsets_of
from wordkin.core.family.aligning.aligned import Alignment, Sets
from wordkin.core.family.aligning.alignment import align_given
from wordkin.core.family.aligning.kept import check_rows
from wordkin.core.family.laws.conditions import find_conditions
from wordkin.core.family.laws.patterns import Breaks, Patterns, find_patterns
from wordkin.core.family.laws.reflexes import Reflexes, reflexes_of
from wordkin.core.family.lists import Family, SetList, read_family
from wordkin.core.family.prediction.learning import can_teach, learn_predictor
from wordkin.core.kernels.patterns import LOST
from wordkin.core.methods.family.model import Example, FamilyModel, Pattern
from wordkin.core.methods.family.predictor import Predictor
from wordkin.core.methods.model import Model
from wordkin.core.methods.settings import Reading, Settings
from wordkin.core.recipe import Info, Recipe
from wordkin.core.words.notations import unmarked
from wordkin.core.work import Work

EXAMPLES, EXAMPLE_WORDS = 3, 6  # for each pattern, and in each of those


class InducedFamily(NamedTuple):
    model: FamilyModel  # with examples
    alignment: Alignment
    breaks: Breaks
    info: Info
    settings: Settings
    predictor: Predictor | None

    def to_keep(self, examples: int) -> Model:
        """The model to store, with so many examples for each pattern."""
        return Model(
            self.settings, family=self.model.without_examples(but=examples), predictor=self.predictor
        )


def induce_from_sets(
    recipe: Recipe,
    data: SetList,
    alignments: Sequence[str],
    work: Work,
    predict: bool = False,
) -> InducedFamily:
    """`alignments` is empty, or has for each word its own to keep, or a blank."""
    family = read_family(recipe, data, work)
    check_rows(alignments, len(family), work)
    alignment, company, info = align_given(Sets.of(family, work), alignments, family.info, work)
    work.on_progress("finding patterns", 0)
    reflexes = reflexes_of(alignment, work)
    found = find_patterns(reflexes, work)
    if not len(found.counts):
        info = info.warning("no correspondence recurs; it takes several sets with words of two languages")
    examples = _examples(family, data.set_ids, reflexes, found, work)
    patterns = [
        Pattern(
            [reflexes.label(*cell) for cell in enumerate(own.tolist())], support.tolist(), int(count), shown
        )
        for own, support, count, shown in work.each(
            zip(found.reflexes, found.support, found.counts, examples, strict=True), 16
        )
    ]
    work.on_progress("finding conditions", 0)
    own = family.own_readings
    readings = [own.get(name, Reading()) for name in family.names]
    model = FamilyModel(list(family.names), readings, company, patterns, find_conditions(reflexes, work))
    predictor = None
    if predict and can_teach(family):
        predictor = learn_predictor(family, work, beside=model.without_examples(but=0))
    return InducedFamily(model, alignment, found.breaks, info, family.recipe.settings, predictor)


def _examples(
    family: Family, set_ids: Ints, reflexes: Reflexes, found: Patterns, work: Work
) -> list[list[Example]]:
    """For each pattern, the columns where most languages have its reflexes, and words with different ones."""
    patterns = found.of_site[reflexes.sites]
    fitting = np.flatnonzero((patterns >= 0) & ~reflexes.repeated)
    fitting = fitting[
        found.reflexes[patterns[fitting], reflexes.languages[fitting]] == reflexes.letters[fitting]
    ]
    fullness = np.bincount(reflexes.sites[fitting], minlength=len(found.of_site))
    starts, order = offsets_of(fullness), np.lexsort((-fullness, found.of_site))
    firsts = np.searchsorted(found.of_site[order], np.arange(len(found.counts)))

    def example(site: int) -> Example:
        entries = fitting[starts[site] : starts[site + 1]]
        letters = reflexes.letters[entries]
        is_new = np.bincount(np.unique(letters, return_index=True)[1], minlength=len(entries))
        entries = np.sort(entries[np.lexsort((letters == LOST, -is_new))[:EXAMPLE_WORDS]])
        rows = reflexes.rows[entries].tolist()
        words = {family.names[family.languages[row]]: unmarked(family.words.forms[row]) for row in rows}
        return Example(int(set_ids[rows[0]]), int(reflexes.columns[entries[0]]), words)

    return [
        [example(site) for site in order[first : first + min(count, EXAMPLES)].tolist() if fullness[site]]
        for first, count in work.each(zip(firsts.tolist(), found.counts.tolist(), strict=True), 64)
    ]
