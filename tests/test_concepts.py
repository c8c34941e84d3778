import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import parallel
from workbench.arrays import Marks, offsets, pack, ranges, ranks_within, shards, unpack
from workbench.language import corpus as corpus_module
from workbench.language.concepts import find_concepts
from workbench.language.corpus import Corpus
from workbench.language.folding import finding_key
from workbench.language.tokens import encode, joined
from workbench.store.postings import Postings


def corpus_of(passages):
    words, (tokens,) = encode([passages])
    return Corpus(words, tokens, offsets([len(tokens)]), np.array([1]), np.array([1]), [None], [None])


def concepts_of(*passages, min_mentions=1):
    """Each concept, under every one of its forms."""
    with parallel.threads() as executor:
        concepts, _ = find_concepts(corpus_of(passages), executor, min_mentions=min_mentions)
    return {form: concept for concept in concepts for form in concept.forms}


def mentions(found, form):
    return sum(found[form].forms.values())


@pytest.mark.parametrize(
    "forms",
    [
        ["Viet Nam", "Viet-Nam", "Vietnam", "VIETNAM"],
        ["Côte d'Ivoire", "Cote d'Ivoire", "Côte-d'Ivoire"],
        ["co-operation", "cooperation"],
        ["person with disabilities", "persons with disabilities"],
        ["drug trafficker", "drug-traffickers"],
        ["Third World", "third-world"],
        ["U.S.S.R.", "USSR"],
        ["child", "children"],
    ],
)
def test_forms_that_differ_in_case_hyphen_spacing_accents_or_number_are_one_concept(forms):
    found = concepts_of(*[f"We spoke about {form} at length." for form in forms] * 2)
    assert found[forms[0]].forms == dict.fromkeys(forms, 2)


def test_a_curly_apostrophe_is_a_straight_one():
    assert mentions(concepts_of("In Côte d’Ivoire it rains.", "In Côte d'Ivoire it pours."), "Côte d'Ivoire") == 2


def test_a_name_never_folds_into_a_common_word():
    found = concepts_of(
        "We visited Turkey and ate a turkey.",
        "It is WHO that tells those who ask.",
        "They thanked Apple for the apple, and the apple was good.",
    )
    assert [found[form].category for form in ("Turkey", "turkey", "WHO", "Apple", "apple")] == [
        "name",
        "noun",
        "name",
        "name",
        "noun",
    ]
    assert "who" not in found


def test_a_common_noun_is_the_same_concept_with_a_capital():
    found = concepts_of("We asked the Government.", "We asked the government.", "Government is hard.")
    assert mentions(found, "government") == 3


def test_a_longer_name_with_of_or_a_title_is_also_a_mention():
    found = concepts_of(
        "We thank the Government of Zendia.",
        "We thank the People's Republic of Zendia.",
        "We thank the Zendia Government and Zendia's President Olmar.",
    )
    assert mentions(found, "Zendia") == 4
    assert mentions(found, "People's Republic of Zendia") == mentions(found, "Olmar") == 1


def test_a_distinct_name_hides_the_one_inside_it_even_at_the_start_of_a_sentence():
    found = concepts_of("Northern Zendia is far.", "We left Northern Zendia for Zendia.", "They love Zendia.")
    assert (mentions(found, "Zendia"), mentions(found, "Northern Zendia")) == (2, 2)


def test_a_chance_run_of_capitals_hides_nothing():
    found = concepts_of("We greet Brave Upper Tarsk.", *["We greet Upper Tarsk."] * 2, min_mentions=2)
    assert mentions(found, "Upper Tarsk") == 3


def test_and_joins_a_name_but_not_a_list():
    lists = ["We like Orl and Quis."] * 3 + ["We like Orl.", "We like Quis."] * 20
    found = concepts_of(*["We like Trinor and Tobal."] * 3, *lists)
    assert "Trinor and Tobal" in found
    assert "Orl and Quis" not in found


def test_a_headline_in_capitals_mentions_the_usual_concepts():
    found = concepts_of("ZENDIA RAISES TIN EXPORTS", "Last month Zendia said that tin exports rose.")
    assert (found["Zendia"].forms, found["tin"].forms) == ({"Zendia": 2}, {"tin": 2})


WORDS = "the of and Upper Tarsk Orl Government 's President , . old tin mines de WHO - (".split()


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=25).map(" ".join), min_size=1, max_size=8))
def test_every_mention_spells_its_concept_however_the_corpus_is_sharded(passages):
    corpus = corpus_of(passages)
    with parallel.threads() as executor, pytest.MonkeyPatch.context() as patch:
        concepts, found = find_concepts(corpus, executor, min_mentions=1)
        patch.setattr(corpus_module, "SHARD_TOKENS", 7)
        patch.setattr("workbench.language.tallies.LEAST_MERGE", 0)
        sharded, again = find_concepts(corpus_of(passages), executor, min_mentions=1)
    assert sharded == concepts
    assert again.positions.tolist() == found.positions.tolist()
    for concept, start, length in zip(found.concepts(), found.positions.tolist(), found.lengths.tolist(), strict=True):
        written = joined(corpus.words[word] for word in corpus.tokens[start : start + length])
        assert written.lower() in {form.lower() for form in concepts[concept].forms}


@given(st.lists(st.booleans(), max_size=200), st.integers(0, 130))
def test_marks_count_what_precedes_each_place(marked, padding):
    marked = np.array([False] * padding + marked, bool)
    assert Marks(marked).before(np.arange(len(marked) + 1)).tolist() == [0, *np.cumsum(marked)]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("developing country", "Developing Countries"),
        ("cote d'ivoire", "Côte-d’Ivoire"),
        ("tax", "taxes"),
        ("Viet Nam", "Vietnam"),
    ],
)
def test_a_typed_name_has_the_key_of_the_stored_form(typed, stored):
    assert finding_key(typed) == finding_key(stored)


@given(st.lists(st.integers(0, 2**32 - 1)))
def test_packing_loses_nothing(values):
    assert unpack(pack(np.array(values, np.int64))).tolist() == values


@given(
    st.lists(
        st.lists(st.tuples(st.integers(1, 10**7), st.integers(0, 10**6), st.integers(1, 12)), min_size=1), min_size=1
    )
)
def test_postings_survive_their_blobs_in_any_order_of_passages(groups):
    whole = Postings(*np.array([mention for group in groups for mention in group]).T)
    read = map(Postings.read, whole.blobs(offsets([len(group) for group in groups])))
    assert [list(zip(p.passage_ids, p.offsets, p.lengths, strict=True)) for p in read] == groups


@given(st.lists(st.integers(0, 5), min_size=1), st.integers(1, 9))
def test_ragged_operations_agree_with_loops(sizes, shard_size):
    starts = offsets(sizes)
    assert ranges(starts[:-1] * 2, np.array(sizes)).tolist() == [
        2 * start + at for start, size in zip(starts, sizes, strict=False) for at in range(size)
    ]
    assert [at for run in shards(starts, shard_size) for at in range(run.start, run.stop)] == list(range(len(sizes)))
    assert ranks_within(np.repeat(np.arange(len(sizes)), sizes)).tolist() == [
        at for size in sizes for at in range(size)
    ]
