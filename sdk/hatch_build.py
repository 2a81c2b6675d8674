"""Packs the server's engine into the client on Windows, where git checks a link out as a file."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackTheEngine(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        link = Path(self.root, "src/duchess_client/engine")
        if link.is_file():
            source = (link.parent / link.read_text().strip()).resolve()
            place = link.relative_to(Path(self.root, "src" if self.target_name == "wheel" else ""))
            build_data["force_include"][str(source)] = place.as_posix()
