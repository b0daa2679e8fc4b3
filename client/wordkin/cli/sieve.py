"""Writing the likely translations among pairs of lines, and counting the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from wordkin.cli.streams import tell
from wordkin.client.errors import invalid
from wordkin.client.files.output.destinations import open_output

LIKELY = 0.5


def check_probability(min_probability: float | None) -> None:
    if min_probability is not None and not 0 <= min_probability <= 1:
        raise invalid("min_probability", "must be from 0 to 1")


@dataclass
class Sieve:
    least: float
    files: Sequence[BinaryIO]  # two, or none
    kept: int = 0
    left_out: Counter[str] = field(default_factory=Counter)

    def sift(
        self,
        sources: Sequence[str],
        targets: Sequence[str],
        probabilities: Sequence[float],
        problems: Sequence[str],
    ) -> list[int]:
        """Write the pairs that pass, and give their positions."""
        kept = []
        for at, (probability, problem) in enumerate(zip(probabilities, problems, strict=True)):
            # A line with no translation may be sure of that.
            if probability >= self.least and problem not in ("empty", "broken"):
                kept.append(at)
            else:
                self.left_out[problem or "doubtful"] += 1
        for file, lines in zip(self.files, (sources, targets), strict=False):
            file.write("".join(f"{lines[at]}\n" for at in kept).encode())
        self.kept += len(kept)
        return kept


@contextmanager
def sieve(paths: tuple[Path, Path] | None, min_probability: float | None) -> Iterator[Sieve]:
    """The two files appear only if all goes well."""
    with ExitStack() as stack:
        files = [stack.enter_context(open_output(path)) for path in paths or ()]
        yield (done := Sieve(LIKELY if min_probability is None else min_probability, files))
    reasons = ", ".join(f"{count:,} {problem}" for problem, count in done.left_out.most_common())
    tell(
        f"Kept {done.kept:,} of {done.kept + done.left_out.total():,} pairs."
        + (reasons and f" Left out: {reasons}.")
    )
