"""Words as the caller sent them, and reading them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from wordkin.core.arrays import Ints, numbered, positions_of
from wordkin.core.errors import InvalidInput, check_length
from wordkin.core.words.notations import Notation, Reader, ready_made, spelled
from wordkin.core.work import UNLIMITED, Work

Encoded = TypeVar("Encoded")


class Text(NamedTuple):
    """`segmented` and `spelled` are empty, or have a flag for each form."""

    forms: Sequence[str]
    segmented: Sequence[bool] = ()
    field: str = "words"
    spelled: Sequence[bool] = ()

    def check(self) -> None:
        for name, flags in (("segmented", self.segmented), ("spelled", self.spelled)):
            if flags:
                check_length(f"{self.field}.{name}", len(flags), len(self.forms))

    def marked(self, work: Work = UNLIMITED) -> Sequence[str]:
        """The forms, each with the marks that tell a reader its flags."""
        self.check()
        forms = self.forms
        for flags, mark in ((self.segmented, ready_made), (self.spelled, spelled)):
            if flags:
                forms = [
                    mark(form) if flag else form for form, flag in zip(work.each(forms), flags, strict=True)
                ]
        return forms

    def notation(self, given: Notation | None, by_model: bool) -> Notation:
        """The notation to read these words in. That of a model is fixed."""
        if self.spelled and all(self.spelled) and not by_model:
            return "spelling"
        return given or ("ipa" if any(self.segmented) else "spelling")

    def take(self, rows: Sequence[int], work: Work = UNLIMITED) -> "Text":
        return Text(
            [self.forms[row] for row in work.each(rows)],
            self.segmented and [self.segmented[row] for row in work.each(rows)],
            self.field,
            self.spelled and [self.spelled[row] for row in work.each(rows)],
        )


def rows_by_flags(texts: Sequence[Text], work: Work) -> list[Ints]:
    """The rows of some texts of one length, in groups whose words are written in one way in each text."""
    flags = [own for text in texts for own in (text.segmented, text.spelled) if len(set(own)) > 1]
    if not flags:
        return [np.arange(len(texts[0].forms))]
    for text in texts:
        check_length(text.field, len(text.forms), len(texts[0].forms))
        text.check()
    return list(positions_of(numbered(work.each(zip(*flags, strict=True)))))


def read_both(
    encoder: Callable[[Sequence[str], Reader, str, Work], Encoded],
    texts: Sequence[Text],
    readers: Sequence[Reader],
    work: Work,
) -> list[Encoded]:
    """Encode the words of two languages, and report the bad ones of both in one error."""
    sides, errors = [], []
    for text, reader in zip(texts, readers, strict=True):
        try:
            sides.append(encoder(text.marked(work), reader, text.field, work))
        except InvalidInput as error:
            errors.append(error)
    if errors:
        errors[0].violations = [violation for error in errors for violation in error.violations]
        errors[0].indices = [index for error in errors for index in error.indices]
        raise errors[0]
    return sides
