"""Saying what to install, where a function needs a package that may be absent."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")


def may_need_packages(function: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
    """For a function that imports packages on demand, each of which pip knows by the name of its module."""

    @wraps(function)
    def explained(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Outcome:
        try:
            return function(*args, **kwargs)
        except ModuleNotFoundError as error:
            package = str(error.name).partition(".")[0].replace("_", "-")
            message = f"{function.__name__} needs {package} here: pip install {package}"
            raise ModuleNotFoundError(message, name=error.name) from error

    return explained
