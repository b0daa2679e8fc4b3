"""The commands that run the service."""

from typing import Annotated

from cyclopts import App, Parameter
from cyclopts.config import Env

from wordkin.client import WordkinError
from wordkin.server.config import Config, StartError

serve = App("serve", "Run the gRPC service.", config=Env("WORDKIN_", command=False))


@serve.default
def _serve(*, config: Annotated[Config, Parameter(name="*")] = Config()) -> None:
    from wordkin.server.serving import run

    try:
        run(config)
    except StartError as error:
        raise WordkinError(str(error)) from None


def warm_up() -> None:
    """Compile all kernels now, not on first use."""
    from wordkin.server import warmup

    warmup.warm_up()
