"""What all RPCs share: the stores, and the way from options to a recipe."""

from wordkin.core.methods.settings import DEFAULT_METHOD, MethodName, Settings
from wordkin.core.recipe import Recipe
from wordkin.core.store.folder import check_name
from wordkin.core.store.model_file import Sealed
from wordkin.core.store.registry import Registry
from wordkin.core.store.shelf import Shelf
from wordkin.core.work import Work
from wordkin.server import replies, requests
from wordkin.v1 import wordkin_pb2 as pb

PAGE = 100


class Rpcs:
    def __init__(self, registry: Registry, shelf: Shelf) -> None:
        self.registry, self.shelf = registry, shelf

    def _recipe(
        self,
        options: pb.Options,
        work: Work,
        usual_method: MethodName = DEFAULT_METHOD,
        usual: Settings | None = None,
        takes_family: bool = False,
    ) -> Recipe:
        settings = requests.settings(options)
        settings = usual.changed(**settings.given()) if usual else settings
        stored = self.registry.get(options.model, work=work) if options.model else None
        prior = options.prior if options.HasField("prior") else None
        return Recipe.of(settings, stored, prior, usual_method, takes_family)

    def _keep(self, sealed: Sealed, name: str, work: Work) -> pb.Model:
        self.registry.add(sealed, name, work=work)
        return replies.model(sealed, name, work, brief=True)

    def _check_save_as(self, name: str) -> None:
        """Refuse before the work what could not be saved after it."""
        if name:
            check_name(name, "save_as")
            self.registry.check_writable()


def page(names: list[str], token: str) -> tuple[list[str], str]:
    """The names on a page, and the token of the next."""
    later = [name for name in names if name > token]
    return later[:PAGE], later[PAGE - 1] if len(later) > PAGE else ""
