"""The forms that start a run. The one for settings is drawn from `Settings`, so it has every section there is."""

from typing import TYPE_CHECKING, Any

from msgspec import inspect

from workbench.errors import WorkbenchError
from workbench.runs.comparison import flat_settings
from workbench.settings import Settings, described, read_settings
from workbench.settings.presets import PRESETS
from workbench.tui.forms import Choice, Field, Form, Values

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

_ALL, _UNSET = "all", "unset"
_WELCOME = (
    "SITAC Workbench finds the things that changed their names in a dated archive, and shows you why it thinks so.\n\n"
    "Name your archive and press enter. It is read and mined in the background, which goes on if you leave. "
    "With no archive at hand, quit and run `sitac demo`."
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
    return tuple(_typed(value) for values in each for value in values) if all(each) else ()


def _start(app: "Workbench", *parts: str, **job: Any) -> None:
    app.project.start_job(*parts, **job)
    app.watch_database()
    app.say("The run has started. You can review meanwhile, or leave.")


class SettingsForm(Form):
    def __init__(self, like: list[dict[str, Any]]) -> None:
        """It starts from the settings of those runs, the newest first."""
        rows = {row["setting"]: row for row in described()}
        self.defaults = {name: _typed(row["default"]) for name, row in rows.items()}
        self.presets = dict(PRESETS)
        if like:
            used = {name: _typed(value) for run in reversed(like) for name, value in flat_settings(run).items()}
            meaning = f"The settings of run {', '.join(str(run['id']) for run in like)}"
            self.presets = {"as before": (meaning, used)} | self.presets
        self.preset = ""
        parts = dict.fromkeys(name.partition(".")[0] for name in rows if not name.startswith("index."))
        fields = [
            Field("mine", _ALL, "Which part to mine. All means all that the archive allows.", (_ALL, *parts)),
            Field("preset", "", "", list(self.presets)),
        ]
        for name, row in rows.items():
            usual = f" Default: {self.defaults[name]}." if self.defaults[name] else ""
            fields.append(Field(name, "", f"{row['meaning']}.{usual}", _choices(name)))
        super().__init__("Mine the archive", fields, self._take)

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
        given = [
            f"{name}={values[name]}" for name, usual in self.defaults.items() if values[name] not in ("", _UNSET, usual)
        ]
        _start(self.workbench, *{values["mine"]} - {_ALL}, settings=read_settings(None, given))


def ask_settings(app: "Workbench") -> Form:
    if not app.project.count_documents():
        return ask_archive(app)
    return SettingsForm([run for run in app.project.runs() if run["current"]])


def ask_archive(app: "Workbench") -> Form:
    fields = [
        Field("archive", "", "A folder, a tar or zip archive, or a file. Tab completes the path.", is_path=True),
        Field("pattern", "", "Only if dates are misread: how files are named, such as {source}_{session}_{year}.txt."),
    ]

    def take(values: Values) -> None:
        if not values["archive"]:
            raise WorkbenchError("Type the path of your archive.")
        _start(app, paths=[values["archive"]], pattern=values["pattern"] or None)
        app.call_later(app.run_action, "tab('Runs')")

    if app.project.count_documents():
        return Form("Add documents", fields, take, "What is new or changed is read, and the archive is mined again.")
    return Form("Start", fields, take, _WELCOME)
