"""A call as plain data, so that the blocking and the asynchronous client share everything but the waiting."""

import inspect
import math
import random
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, get_args

from wordkin.client.errors import InvalidInput, Unavailable, WordkinError, with_violations

Outcome = TypeVar("Outcome")
Method = TypeVar("Method", bound=Callable[..., Any])
Progress = Callable[[str, float], None]  # told the stage, and the share of it that is done

QUICK_TIMEOUT = 60.0
LONG_TIMEOUT = 6 * 3600.0
BACKOFF = (0.01, 0.05, 0.2, 0.5, 1.0, 2.0, 4.0)


class Unreachable(Unavailable):
    """No connection could be made, so the request was not sent."""


@dataclass
class Step:
    """One RPC of a call. Its request is a message, or an iterable of them where the RPC takes a stream."""

    request: Any
    first: int = 0  # where this part starts in the caller's lists
    share: float | None = None  # of the whole call, once this part is done
    repeatable: bool = True

    def begin(self, timeout: float) -> None:
        self._deadline, self._pauses = time.monotonic() + timeout, iter(BACKOFF)

    def time_left(self) -> float:
        return self._deadline - time.monotonic()

    def recover(self, error: WordkinError) -> float:
        """The pause before trying again, or else raise the error in the caller's own indices."""
        retry = isinstance(error, Unreachable) or (self.repeatable and isinstance(error, Unavailable))
        if retry and (pause := next(self._pauses, math.inf)) < self.time_left():
            return pause * random.uniform(0.5, 1)
        if isinstance(error, InvalidInput) and self.first and error.violations:
            moved = [
                one if one.index is None else one._replace(index=one.index + self.first)
                for one in error.violations
            ]
            raise with_violations(type(error), moved) from None
        error.__context__ = None  # gRPC's own error holds a lock, which Dask could not send back
        raise error


@dataclass
class Call(Generic[Outcome]):
    rpc: str
    steps: Iterable[Step]
    finish: Callable[[list[Any]], Outcome]
    progress: Progress | None = None
    timeout: float = LONG_TIMEOUT
    replies: list[Any] = field(default_factory=list)

    def keeps(self, reply: Any) -> bool:
        """Pass progress on; any other reply is part of the result."""
        if "progress" not in reply.DESCRIPTOR.fields_by_name or not reply.HasField("progress"):
            return True
        if self.progress:
            self.progress(reply.progress.stage, reply.progress.share)
        return False

    def done(self, step: Step, replies: list[Any]) -> None:
        self.replies += replies
        if self.progress and step.share is not None:
            self.progress("scoring", step.share)


def describing(describe: Callable[..., Call[Any]]) -> Callable[[Method], Method]:
    """Give a client's method the name, the text and the arguments of its call, for `help` to show."""

    def decorate(method: Method) -> Method:
        given = inspect.signature(describe)
        itself = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
        outcome = get_args(given.return_annotation)[0]
        signature = inspect.Signature([itself, *given.parameters.values()], return_annotation=outcome)
        method.__signature__ = signature  # type: ignore[attr-defined]
        method.__name__, method.__doc__ = describe.__name__, describe.__doc__
        return method

    return decorate
