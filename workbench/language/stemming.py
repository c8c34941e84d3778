"""Stems, by which the forms of a word count as one term (Nagai, section 4.2). They are keys, and are never shown."""

from collections.abc import Callable

from workbench.language.folding import fold
from workbench.language.parts_of_speech import is_content_word, penn_tags
from workbench.language.word_classes import HONORIFICS
from workbench.language.wordnet import wordnet
from workbench.settings.passages import Recipe, Stemming

_INFLECTED = {"NNS": "n", "NNPS": "n", "VBZ": "v", "VBD": "v", "VBN": "v"}
_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("men", "man"), ("ied", "y"), ("ed", "e"), ("ed", ""))
_CONTRACTIONS = ("n't", "'ve", "'re", "'ll", "'d", "'m")
_BASE_TAGS = frozenset(["NN", "VB", "VBP", "JJ"])


def light_stem(word: str) -> str:
    """A lower-case word without its -s or -ed. The lexicon says what is an ending, so "news" and "need" keep theirs."""
    tags = penn_tags()
    if word not in tags:
        is_plural = len(word) > 4 and word.endswith("s") and not word.endswith(("ss", "us", "is"))
        return word[:-1] if is_plural else word
    if tags[word] not in _INFLECTED:
        return word
    if irregular := wordnet().irregular.get((_INFLECTED[tags[word]], word)):
        return irregular
    bases = (word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending))
    return next((base for base in bases if len(base) > 2 and tags.get(base) in _BASE_TAGS), word)


def stemmer(stemming: Stemming) -> Callable[[str], str]:
    if stemming == "porter":
        from nltk.stem.porter import PorterStemmer

        stem: Callable[[str], str] = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM).stem
        return stem
    return light_stem if stemming == "light" else str


def is_stop_word(word: str) -> bool:
    """Whether a lower-case word is a function word, a number, a contraction, an initial or a courtesy title."""
    is_address = word[1:] == "." or word.rstrip(".") in HONORIFICS
    return is_address or word.endswith(_CONTRACTIONS) or not is_content_word(word)


def stem_finder(recipe: Recipe) -> Callable[[str], str]:
    """A function from a word to its term's stem, whatever its case, accents and hyphens. A stop word's is empty."""
    stem = stemmer(recipe.stemming)
    ignored = {fold(stem(word)) for word in recipe.ignore.lower().replace(",", " ").split()}

    def stem_of(word: str) -> str:
        lower = word.lower()
        counts = not is_stop_word(lower) if recipe.stop_words else lower[0].isalnum()
        found = fold(stem(lower)) if counts else ""
        return "" if found in ignored else found

    return stem_of
