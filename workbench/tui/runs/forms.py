"""The forms that start a run. The one for settings is drawn from `Settings`, so it has every section there is."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from msgspec import inspect

from workbench.archive.options import DateOrder
from workbench.errors import WorkbenchError
from workbench.runs.comparison import flat_settings
from workbench.settings import Settings, described, read_settings
from workbench.settings.presets import PRESETS
from workbench.tui.forms import YES_NO, Choice, Field, Form, Values
from workbench.tui.journal import number

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

_ALL, _UNSET = "all", "unset"
_WELCOME = (
    "Name your archive of dated texts and press enter. It is read and mined in the background, for the things that "
    "changed their names. With no archive at hand, leave with esc and q, and run `sitac demo`."
)


def _typed(value: Any) -> str:
    """A setting as it is written after `=`."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _choices(setting: str) -> tuple[str, ...]:
    """The values that a setting can have, if they can be counted."""
    found: Any = inspect.type_info(Settings)
    for name in setting.split("."):
        found = next(field.type for field in found.fields if field.name == name)
        found = found.type if isinstance(found, inspect.Metadata) else found
    counted = {inspect.NoneType: (_UNSET,), inspect.BoolType: (True, False)}
    each = [counted.get(type(one)) or getattr(one, "values", ()) for one in getattr(found, "types", [found])]
    choices = [_typed(value) for values in each for value in values]
    return tuple(sorted(choices, key=lambda choice: choice != _UNSET)) if all(each) else ()


def _current_runs(app: "Workbench") -> list[dict[str, Any]]:
    return [run for run in app.project.runs() if run["current"]]


def _used(runs: list[dict[str, Any]]) -> Values:
    """The settings of those runs, of which the first is the newest."""
    return {name: _typed(value) for run in reversed(runs) for name, value in flat_settings(run).items()}


def _settings(values: Values) -> Settings:
    usual = {row["setting"]: _typed(row["default"]) for row in described()}
    given = [name for name in usual if values.get(name, "") not in ("", _UNSET, usual[name])]
    return read_settings(None, [f"{name}={values[name]}" for name in given])


def _cluster() -> Field:
    meaning = "The address of a Dask scheduler to mine on, as in tcp://HOST:8786. Empty means this machine."
    return Field("cluster", os.environ.get("SITAC_CLUSTER", ""), meaning)


def _start(app: "Workbench", *parts: str, cluster: str, **job: Any) -> None:
    app.project.start_job(*parts, cluster=cluster or None, **job)
    app.keeping_up.catch_up()
    app.say("The run has started. You can review meanwhile, or leave.")


class SettingsForm(Form):
    def __init__(self, like: list[dict[str, Any]]) -> None:
        """It starts from the settings of those runs, the newest first."""
        rows = {row["setting"]: row for row in described()}
        self.defaults = {name: _typed(row["default"]) for name, row in rows.items()}
        self.presets = dict(PRESETS)
        if like:
            meaning = f"The settings of run {', '.join(str(run['id']) for run in like)}"
            self.presets = {"as before": (meaning, _used(like))} | self.presets
        self.preset = ""
        parts = dict.fromkeys(name.partition(".")[0] for name in rows if not name.startswith("index."))
        fields = [
            Field("mine", _ALL, "Which part to mine. All means all that the archive allows.", (_ALL, *parts)),
            Field("preset", "", "", list(self.presets)),
        ]
        for name, row in rows.items():
            usual = f" Default: {self.defaults[name]}." if self.defaults[name] else ""
            fields.append(Field(name, "", f"{row['meaning']}.{usual}", _choices(name)))
        super().__init__("Mine the archive", [*fields, _cluster()], self._take)

    def meaning(self, field: Field) -> str:
        return f"{self.presets[self.values['preset']][0]}." if field.name == "preset" else field.meaning

    def on_mount(self) -> None:
        self.on_choice_changed()

    def on_choice_changed(self) -> None:
        chosen = self.values
        values = self.defaults | self.presets[chosen["preset"]][1]
        for name in self.defaults:
            entry = self.inputs[name]
            self.rows[name].display = chosen["mine"] == _ALL or name.partition(".")[0] in ("index", chosen["mine"])
            if chosen["preset"] != self.preset:
                entry.value = values[name] or _UNSET * isinstance(entry, Choice)
                entry.refresh()
        self.preset = chosen["preset"]

    def _take(self, _: Values) -> None:
        self.on_choice_changed()
        values = self.values
        _start(self.workbench, *{values["mine"]} - {_ALL}, settings=_settings(values), cluster=values["cluster"])


def ask_settings(app: "Workbench") -> Form:
    if not app.project.count_documents():
        return ask_archive(app)
    return SettingsForm(_current_runs(app))


def ask_archive(app: "Workbench") -> Form:
    rarely = "Only where the files do not make it plain: "
    fields = [
        Field("archive", "", "A folder, tar or zip, or a text, CSV, Excel, JSON, HTML or XML file.", is_path=True),
        Field("pattern", "", rarely + "how files are named, as in {source}_{year}.txt."),
        Field("date-order", "", rarely + "how to read 03/04/1975.", (_UNSET, *get_args(DateOrder))),
        Field("century", "", rarely + "the first of the hundred years that two-digit years fall in."),
        *(
            Field(f"{role}-column", "", rarely + f"the column, key or tag that holds the {role}.")
            for role in ("text", "date", "source", "title", "id")
        ),
        Field("metadata", "", "A table with a row for each file, if there is one.", is_path=True),
        Field("split", "", rarely + "whether to split text files at dated headings.", (_UNSET, *YES_NO)),
        _cluster(),
    ]
    fields = [replace(field, value=app.last_archive.get(field.name, field.value)) for field in fields]

    def take(values: Values) -> None:
        if not values["archive"]:
            raise WorkbenchError("Type the path of your archive.")
        read: dict[str, Callable[[str], object]] = {
            "century": lambda text: int(number(text, "year")),
            "metadata": lambda text: str(Path(text).expanduser()),
            "split": lambda text: text == "yes",
        }
        given = {
            name: values[name] for name in values.keys() - {"archive", "cluster"} if values[name] not in ("", _UNSET)
        }
        options = {name.replace("-", "_"): read.get(name, str)(value) for name, value in given.items()}
        settings = _settings(_used(_current_runs(app)))
        _start(app, paths=[values["archive"]], settings=settings, cluster=values["cluster"], **options)
        app.last_archive = values
        app.call_later(app.run_action, "tab('Runs')")

    if app.project.count_documents():
        return Form("Add documents", fields, take, "What is new or changed is read, and all is mined again as before.")
    return Form("Start", fields, take, _WELCOME)
