"""Settings for mining passages. One that is left out takes its value from the preset."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta, structs

from workbench.settings.section import Section

Unit = Literal["paragraph", "sentence", "window"]
Stemming = Literal["none", "light", "porter"]
Selection = Literal["top", "words", "score"]
Association = Literal["frequency", "chi2", "pmi", "wpmi"]
Measure = Literal["inner", "cosine", "dice", "jaccard", "inclusion", "subsumption", "overlap", "hard"]
Enrichment = Literal["none", "one", "both"]
Ranking = Literal["surprise", "support"]

WEIGHTED_MEASURES = ("inner", "cosine", "dice", "jaccard")

_Count = Annotated[int, Meta(ge=0, le=1_000_000)] | None
_Words = Annotated[int, Meta(ge=1, le=1_000)] | None
_Level = Annotated[float, Meta(ge=0, le=1_000_000)] | None
_Bound = Annotated[int, Meta(ge=1, le=2_000_000_000)] | None


@dataclass(frozen=True)
class Recipe:
    """Every setting with a value. Where 0 means "suit the archive", a run replaces it with what it chose."""

    unit: Unit = "paragraph"
    longest: int = 200
    window: int = 50
    step: int = 0
    stop_words: bool = True
    ignore: str = ""
    stemming: Stemming = "light"
    min_words: int = 0
    min_frequency: int = 0
    keywords: Selection = "score"
    percent: int = 40
    min_keywords: int = 4
    most_keywords: int = 8
    tolerance: Association = "wpmi"
    tolerance_threshold: float = 0
    most_tolerant: int = 5
    accepted_pairs: bool = True
    measure: Measure = "subsumption"
    threshold: float = 0
    enrich: Enrichment = "one"
    weighted: bool = False
    guard: bool = False
    sample: int = 0
    min_support: int = 0
    min_confidence: float = 0
    ranking: Ranking = "surprise"
    shuffles: int = 1
    most_rules: int = 500
    most_evidence: int = 200
    stored_edges: int = 3
    most_edges: int = 100_000_000
    most_sets: int = 20_000

    def __post_init__(self) -> None:
        if self.weighted and self.measure not in WEIGHTED_MEASURES:
            raise ValueError(f"only {', '.join(WEIGHTED_MEASURES)} can be weighted, not {self.measure}")
        if self.threshold > 1 and (self.measure != "inner" or self.weighted):
            raise ValueError(f"{self.measure} similarity ends at 1, so threshold {self.threshold:g} matches nothing")
        if self.step > self.window:
            raise ValueError(f"a step of {self.step} would skip words between windows of {self.window}")
        if 0 < self.step * 10 < self.window:
            raise ValueError(f"the step must be at least a tenth of the window of {self.window}")
        if self.min_support == 1:
            raise ValueError("min_support must be 2 or more, since a document always supports its own passages")


PRESETS = {
    "default": Recipe(),
    "thesis": Recipe(
        longest=0,
        min_words=1,
        min_frequency=1,
        min_keywords=3,
        most_keywords=1_000,
        most_tolerant=0,
        accepted_pairs=False,
        measure="cosine",
        enrich="both",
        ranking="support",
        shuffles=0,
    ),
}


def _about(name: str, meaning: str) -> Meta:
    usual, thesis = (str(getattr(preset, name)).lower() or "none" for preset in PRESETS.values())
    return Meta(description=f"{meaning} [{usual}{f'; thesis {thesis}' if thesis != usual else ''}]")


class PassageSettings(Section, frozen=True):
    preset: Annotated[
        Literal["default", "thesis"], Meta(description="Gives the settings left out: default, or thesis (Nagai 2005)")
    ] = "default"
    unit: Annotated[Unit | None, _about("unit", "A passage is a paragraph, sentence or window")] = None
    longest: Annotated[_Count, _about("longest", "Split paragraphs of more words; 0 never splits")] = None
    window: Annotated[_Words, _about("window", "Words in a window")] = None
    step: Annotated[_Count, _about("step", "Words from one window to the next; 0 is half a window")] = None
    stop_words: Annotated[bool | None, _about("stop_words", "Leave out function words and numbers")] = None
    ignore: Annotated[
        Annotated[str, Meta(max_length=10_000)] | None, _about("ignore", "More words to leave out, between commas")
    ] = None
    stemming: Annotated[Stemming | None, _about("stemming", "none, light (-s and -ed) or porter")] = None
    min_words: Annotated[_Count, _about("min_words", "Distinct terms that a passage needs; 0 suits the archive")] = None
    min_frequency: Annotated[
        _Count, _about("min_frequency", "Passages that a keyword must occur in; 0 suits the archive")
    ] = None
    keywords: Annotated[
        Selection | None, _about("keywords", "top (most_keywords), a percent of words, or a percent of score")
    ] = None
    percent: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None, _about("percent", "The share of words or of score to keep")
    ] = None
    min_keywords: Annotated[_Words, _about("min_keywords", "The fewest keywords, up to most_keywords")] = None
    most_keywords: Annotated[_Words, _about("most_keywords", "The most keywords")] = None
    tolerance: Annotated[
        Association | None, _about("tolerance", "Tolerance classes by frequency, chi2, pmi or wpmi")
    ] = None
    tolerance_threshold: Annotated[
        _Level, _about("tolerance_threshold", "What makes two terms tolerant; 0 suits the measure")
    ] = None
    most_tolerant: Annotated[
        _Count, _about("most_tolerant", "Tolerant terms are among each other's best N; 0 keeps all")
    ] = None
    accepted_pairs: Annotated[bool | None, _about("accepted_pairs", "Accepted pairs join the classes")] = None
    measure: Annotated[
        Measure | None, _about("measure", "inner, cosine, dice, jaccard, inclusion, subsumption, overlap or hard")
    ] = None
    threshold: Annotated[_Level, _about("threshold", "The similarity that makes a match; 0 suits the archive")] = None
    enrich: Annotated[Enrichment | None, _about("enrich", "Sides of a match to enrich: none, one or both")] = None
    weighted: Annotated[bool | None, _about("weighted", "Match by term weights")] = None
    guard: Annotated[bool | None, _about("guard", "A match must hold the passage's lower approximation")] = None
    sample: Annotated[
        _Count, _about("sample", "Match only so many documents, drawn at random; 0 is as many as most_edges allows")
    ] = None
    min_support: Annotated[_Count, _about("min_support", "Documents that a rule needs; 0 suits the archive")] = None
    min_confidence: Annotated[
        Annotated[float, Meta(ge=0, le=1)] | None, _about("min_confidence", "The confidence that a rule needs")
    ] = None
    ranking: Annotated[
        Ranking | None, _about("ranking", "surprise (without greetings and repeats) or support (every closed set)")
    ] = None
    shuffles: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None, _about("shuffles", "Shuffled archives to compare scores with")
    ] = None
    most_rules: Annotated[
        Annotated[int, Meta(ge=1, le=100_000)] | None, _about("most_rules", "The most rules to keep")
    ] = None
    most_evidence: Annotated[_Bound, _about("most_evidence", "Supporting documents to store for a rule")] = None
    stored_edges: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None, _about("stored_edges", "Strongest edges to store for a passage")
    ] = None
    most_edges: Annotated[_Bound, _about("most_edges", "Sample or refuse a run estimated at more edges")] = None
    most_sets: Annotated[
        Annotated[int, Meta(ge=1, le=10_000_000)] | None, _about("most_sets", "Closed sets to mine in one document")
    ] = None

    def __post_init__(self) -> None:
        self.recipe()  # Settings that contradict each other are refused before a run starts.

    def recipe(self) -> Recipe:
        """The preset, overridden by the settings that were given."""
        given = {name: value for name, value in structs.asdict(self).items() if value is not None}
        preset = PRESETS[given.pop("preset")]
        return replace(preset, **given)
