"""Settings for mining pairs."""

from typing import Annotated

from msgspec import Meta

from workbench.settings.section import Section


class PairSettings(Section, frozen=True):
    lexicon: Annotated[bool, Meta(description="Use WordNet and the glossary beside the archive's evidence")] = True
    most: Annotated[
        int, Meta(ge=1, le=5_000_000, description="The most pairs to keep; more also widens the search")
    ] = 10_000
