"""Settings for mining rules."""

from workbench.settings.section import Section


class RuleSettings(Section, frozen=True):
    pass
