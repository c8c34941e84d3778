"""The forms that start a run. The one for settings is drawn from `Settings`, so it has every section there is."""

from typing import TYPE_CHECKING, Any

from msgspec import inspect

from workbench.errors import WorkbenchError
from workbench.runs.comparison import flat_settings
from workbench.settings import Settings, described, read_settings
from workbench.settings.presets import PRESETS
from workbench.tui.forms import Field, Form, Values

if TYPE_CHECKING:
    from workbench.tui.app import Workbench

_ALL = "all"
_WELCOME = (
    "SITAC Workbench finds the things that changed their names in a dated archive, and shows you why it thinks so.\n\n"
    "Name your archive and press enter. It is read and mined in the background, which goes on if you leave. "
    "With no archive at hand, quit and run `sitac demo`."
)


def _typed(value: Any) -> str:
    """A setting as it is written after `=`."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _choices(setting: str) -> tuple[str, ...]:
    found: Any = inspect.type_info(Settings)
    for name in setting.split("."):
        found = next(field.type for field in found.fields if field.name == name)
        found = found.type if isinstance(found, inspect.Metadata) else found
    values = (True, False) if isinstance(found, inspect.BoolType) else getattr(found, "values", ())
    return tuple(map(_typed, values))


def _start(app: "Workbench", *parts: str, **job: Any) -> None:
    app.project.start_job(*parts, **job)
    app.watch_database()
    app.say("The run has started. You can review meanwhile, or leave.")


class SettingsForm(Form):
    def __init__(self, app: "Workbench", like: dict[str, Any] | None) -> None:
        """It starts from the settings of that run, if one is given."""
        self.defaults = {row["setting"]: _typed(row["default"]) for row in described()}
        self.presets = dict(PRESETS)
        if like:
            used = {name: _typed(value) for name, value in flat_settings(like).items()}
            self.presets = {f"as run {like['id']}": ("The settings of that run", used)} | self.presets
        self.preset = next(iter(self.presets))
        values = self.defaults | self.presets[self.preset][1]
        parts = dict.fromkeys(name.partition(".")[0] for name in self.defaults if not name.startswith("index."))
        fields = [
            Field("mine", _ALL, "Which part to mine. All means all that the archive allows.", (_ALL, *parts)),
            Field("preset", self.preset, "", list(self.presets)),
            *(
                Field(
                    name, values[name], f"{row['meaning']}. Default: {self.defaults[name] or 'none'}.", _choices(name)
                )
                for row in described()
                for name in [row["setting"]]
            ),
        ]
        super().__init__("Mine the archive", fields, self._take)

    def meaning(self, field: Field) -> str:
        return f"{self.presets[self.preset][0]}." if field.name == "preset" else field.meaning

    def on_choice_changed(self) -> None:
        if self.values["preset"] != self.preset:
            self.preset = self.values["preset"]
            values = self.defaults | self.presets[self.preset][1]
            for name in self.defaults:
                self.inputs[name].value = values[name]
                self.inputs[name].refresh()

    def _take(self, values: Values) -> None:
        changed = [f"{name}={values[name]}" for name, usual in self.defaults.items() if values[name] not in ("", usual)]
        _start(self.workbench, *{values["mine"]} - {_ALL}, settings=read_settings(None, changed))


def ask_settings(app: "Workbench") -> Form:
    if not app.project.count_documents():
        return ask_archive(app)
    return SettingsForm(app, next((run for run in app.project.runs() if run["current"]), None))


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
