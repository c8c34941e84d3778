"""A run's settings: their defaults, limits and meanings, in one place for files, options and forms."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import field

from workbench.errors import WorkbenchError
from workbench.settings.index import IndexSettings
from workbench.settings.pairs import PairSettings
from workbench.settings.passages import PassageSettings
from workbench.settings.rules import RuleSettings
from workbench.settings.section import Section


class Settings(Section, frozen=True):
    index: IndexSettings = field(default_factory=IndexSettings)
    pairs: PairSettings = field(default_factory=PairSettings)
    rules: RuleSettings = field(default_factory=RuleSettings)
    passages: PassageSettings = field(default_factory=PassageSettings)


def read_settings(file: Path | None = None, assignments: Iterable[str] = ()) -> Settings:
    """The defaults, then a TOML file, then assignments such as `pairs.most=500`."""
    try:
        values: dict[str, Any] = tomllib.loads(file.read_text("utf-8-sig")) if file else {}
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise WorkbenchError(f"{file} is no readable TOML file: {error}.") from error
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        section, dot, key = name.strip().partition(".")
        if not (equals and dot):
            raise WorkbenchError(
                f"“{assignment}” is no setting. Write SECTION.NAME=VALUE; `sitac settings` lists them."
            )
        values[section] = {**values.get(section, {}), key.replace("-", "_"): value.strip()}
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        raise WorkbenchError(f"Bad setting: {str(error).replace('$.', '')}. `sitac settings` lists them.") from error


def described() -> list[dict[str, Any]]:
    """Every setting, with its default and its meaning."""
    return [
        {"setting": f"{section.name}.{entry.name}", "default": entry.default, "meaning": meta.description}
        for section in msgspec.structs.fields(Settings)
        for entry in msgspec.structs.fields(section.type)
        for meta in entry.type.__metadata__
    ]
