"""Settings for mining passages."""

from workbench.settings.section import Section


class PassageSettings(Section, frozen=True):
    pass
