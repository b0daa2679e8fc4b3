"""What `adaptive` learns about two languages."""

from typing import Annotated

from msgspec import Meta, Struct

from wordkin.core.lazy import remembered
from wordkin.core.methods.adaptive.contexts import Contexts
from wordkin.core.methods.adaptive.edges import Edge
from wordkin.core.methods.adaptive.inventory import Inventory

Place = Annotated[int, Meta(ge=0)]


class Adaptation(Struct, frozen=True, dict=True):
    """A link is two places among the languages' letters, and a count."""

    source: Inventory
    target: Inventory
    links: list[tuple[Place, Place, Annotated[float, Meta(ge=0, le=1e12)]]] = []
    edges: Annotated[list[Edge], Meta(max_length=2)] = []
    contexts: Contexts | None = None

    def __post_init__(self) -> None:
        height, width = len(self.source.letters), len(self.target.letters)
        if any(a >= height or b >= width for a, b, _ in self.links):
            raise ValueError("a link names a letter that is not there")
        if len(self.edges) == 1:
            raise ValueError("a word has two edges")

    @remembered
    def unlinked(self) -> "Adaptation":
        """What the two languages show by themselves."""
        return Adaptation(self.source.unlinked(), self.target.unlinked())
