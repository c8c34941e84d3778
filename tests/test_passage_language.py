"""Stems, senses, and the ways of cutting passages."""

import pytest
from pytest import approx

from workbench.language.senses import entropy, likeliest_senses, lin, rule_entropy, senses_of, word_entropy
from workbench.language.stemming import light_stem, stemmer
from workbench.language.wordnet import wordnet
from workbench.settings import read_settings


@pytest.mark.parametrize(
    "case",
    "companies:company businesses:business managed:manage resulted:result scrubbed:scrub tied:tie children:child "
    "taxes:tax news:news need:need crisis:crisis nationally:nationally management:management".split(),
)
def test_the_light_stemmer_takes_off_only_inflections(case):
    word, stem = case.split(":")
    assert light_stem(word) == stem


def test_porter_goes_further():
    assert stemmer("porter")("generalizations") == "gener"  # The example in Porter's paper.


def test_the_entropy_of_form_matches_the_thesis():
    assert entropy([96, 76, 40, 23, 19, 8, 3, 2, 2, 1, 1, 1, 0, 0, 0, 0]) == approx(2.45, abs=0.005)


def test_unknown_words_and_words_of_one_sense_leave_no_doubt():
    assert (word_entropy("Velmora"), word_entropy("uranium")) == (0, 0)
    assert word_entropy("banks") == word_entropy("Banks") < word_entropy("bank")


def synset(word, number):
    net = wordnet()
    nouns = (sense for sense in senses_of(word) if net.parts_of_speech[net.synsets[sense]] == ord("n"))
    return next(int(net.synsets[sense]) for sense in nouns if net.sense_numbers[sense] == number)


def test_lin_similarity_falls_with_distance():
    dog = synset("dog", 1)
    assert lin(dog, dog) == approx(1)
    assert 1 > lin(dog, synset("cat", 1)) > lin(dog, synset("car", 1)) > lin(dog, synset("idea", 1)) == approx(0)


@pytest.mark.parametrize(("context", "number"), [(["slope", "hillside"], 1), (["corporation", "insurer"], 2)])
def test_context_picks_the_sense(context, number):
    assert [wordnet().synsets[sense] for sense in likeliest_senses("bank", context)] == [synset("bank", number)]


def test_a_word_level_rule_has_no_local_context():
    words, passages = rule_entropy([["bank"], ["slope"]]), rule_entropy([["bank", "slope"]])
    assert words.local == words.plain == passages.plain == approx(word_entropy("bank") + word_entropy("slope"))
    assert words.whole == passages.local < words.plain


@pytest.fixture
def cut(project, tmp_path):
    """The mined passages of a text, under some settings."""

    def passages(text, *settings):
        (tmp_path / "in").mkdir(exist_ok=True)
        (tmp_path / "in" / "note.txt").write_text(text, "utf-8")
        project.ingest(tmp_path / "in")
        assignments = [f"passages.{setting}" for setting in ("preset=thesis", *settings)]
        project.mine("passages", settings=read_settings(None, assignments))
        return project.document_passages("note.txt")

    return passages


def test_sentences_survive_abbreviations_and_quotes(cut):
    sentences = ["Mr. Orr met Acme Corp. Chairman Li in the U.S. today.", "He asked: “Ships?”", "Ports, etc. closed."]
    assert [passage.text for passage in cut(" ".join(sentences), "unit=sentence")] == sentences


def test_windows_overlap_and_cross_paragraphs(cut):
    found = cut("Ants bite cats.\n\nDogs eat figs, goats hop.", "unit=window", "window=4")
    assert [passage.text for passage in found] == ["Ants bite cats. Dogs", "cats. Dogs eat figs", "eat figs, goats hop"]


def test_long_paragraphs_split_between_sentences(cut):
    halves = ["Ants bite cats. Dogs eat ripe figs.", "Goats hop over walls and ice melts in jars."]
    assert [passage.text for passage in cut(" ".join(halves), "longest=10")] == halves


@pytest.mark.parametrize(
    ("settings", "keywords"),
    [
        (["stemming=none"], {"connected", "connections", "connection"}),
        (["stemming=light"], {"connected", "connections"}),
        (["stemming=porter"], {"connections"}),
        (["stop_words=false", "ignore=Connection, and"], {"connected", "We've", "the"}),
    ],
)
def test_keywords_are_real_words_whatever_the_stemming(cut, settings, keywords):
    (passage,) = cut("We've connected the connections and the connections and the connection.", *settings)
    assert set(passage.keywords) == keywords
