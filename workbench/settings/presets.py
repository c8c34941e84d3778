"""Settings that are often wanted, as assignments on top of the defaults."""

PRESETS: dict[str, tuple[str, dict[str, str]]] = {
    "defaults": ("Suits most archives", {}),
    "quick": ("A short list, for a first look", {"pairs.most": "2000"}),
    "thorough": ("A wider search and a longer list; takes longer", {"pairs.most": "100000"}),
    "archive only": ("The archive's own evidence, without WordNet or the glossary", {"pairs.lexicon": "false"}),
    "thesis": ("Passages as Nagai 2005 mines them; for small archives", {"passages.preset": "thesis"}),
}
