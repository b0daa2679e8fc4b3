"""Bring `wordkin.v1` into the light client. No static setting suits both a clone and an sdist."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Contract(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not Path(self.root, "PKG-INFO").exists():  # an sdist has its own copy
            build_data["force_include"]["../protos/wordkin/v1"] = "wordkin/v1"
