"""Settings of the index, which all parts read."""

from typing import Annotated

from msgspec import Meta

from workbench.settings.section import Section


class IndexSettings(Section, frozen=True):
    period: Annotated[str, Meta(description="The length of a period: auto, day, month, year, decade, 5y…")] = "auto"
    min_mentions: Annotated[
        int, Meta(ge=0, description="Mentions that make a word or name a concept; 0 scales with the archive")
    ] = 0
