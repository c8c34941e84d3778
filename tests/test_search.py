import math
import re

import pytest

from tests.archives import STATES, YEARS, speech
from workbench.errors import WorkbenchError
from workbench.language.tokens import tokens
from workbench.store import runs

PASSAGES = [(year, text) for year in YEARS for source in STATES for text in speech(source, year).strip().split("\n\n")]


def hits(project, query, **options):
    return project.search(query, limit=None, **options).hits


def found(project, query, **options):
    return sorted((int(hit.date), hit.text) for hit in hits(project, query, **options))


def holding(pattern, years=YEARS):
    expected = sorted((year, text) for year, text in PASSAGES if year in years and re.search(pattern, text))
    assert expected
    return expected


def marked(hit):
    return [hit.text[start:end] for start, end in hit.marks]


def add(project, folder, **texts):
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    project.ingest(folder)


@pytest.fixture
def curated(mined):
    mined.judge("Velmora", "Ashkent", "accepted")
    return mined


@pytest.mark.parametrize("query", ["Ashkent", "velmora", '"Ashkent"', "(ASHKENT's)"])
def test_either_name_finds_both_but_not_a_longer_name(curated, query):
    assert found(curated, query) == holding("(?<!Northern )Velmora|Ashkent")
    assert {name for hit in hits(curated, query) for name in marked(hit)} == {"Velmora", "Ashkent"}


def test_without_translation_only_the_typed_name_is_found(curated):
    assert found(curated, "Ashkent", expand=False) == holding("Ashkent")


def test_a_longer_name_in_the_query_hides_the_one_inside_it_unless_it_mentions_it(curated):
    assert found(curated, "northern velmora") == holding("Northern Velmora")
    assert found(curated, "Government of Ashkent") == holding("Government of (Velmora|Ashkent)")


def test_names_in_a_phrase_are_translated_within_their_dates(curated, tmp_path):
    texts = {
        "a_1961": "Ships sail from Velmora to Orlandia.",
        "a_1964": "Ships sail from Velmora to Orlandia again.",
        "a_1985": "Ships sail from Ashkent to Kesh.",
        "a_1986": "Ships sail from Kesh to Ashkent.",
    }
    add(curated, tmp_path / "more", **texts)
    curated.mine("pairs")
    curated.judge("Orlandia", "Kesh", "accepted", as_typed=True, kind="rename")

    def years():
        return [year for year, _ in found(curated, '"from Ashkent to Kesh"')]

    assert years() == [1961, 1964, 1985]
    curated.judge("Velmora", "Ashkent", None, valid_to="1970")
    curated.judge("Orlandia", "Kesh", None, as_typed=True, valid_from="1963")
    assert years() == [1964, 1985]
    assert "from Velmora to Orlandia (only 1963–1970)" in curated.translate('"from Ashkent to Kesh"').text


def test_rejected_pairs_and_successions_do_not_translate(mined):
    mined.judge("Velmora", "Ashkent", "rejected")
    mined.judge("Orlandia", "Ashkent", "accepted", kind="succession")
    assert found(mined, "Ashkent") == holding("Ashkent")


@pytest.mark.engines
def test_a_chain_is_followed_but_a_pair_that_does_not_chain_leads_one_step(curated):
    curated.judge("Ashkent", "Orlandia", "accepted", kind="rename")
    curated.judge("Orlandia", "Quisland", "accepted", kind="rename", chains=False)

    def names(query):
        return {wording.text for wording in curated.translate(query).terms[0].wordings}

    assert names("Velmora") == {"Velmora", "Ashkent", "Orlandia"}
    assert names("Quisland") == {"Quisland", "Orlandia"}


@pytest.mark.engines
def test_only_the_analysts_dates_cut_a_name_off(mined):
    mined.judge("Orlandia", "Ashkent", "accepted", kind="rename", handed_over="1965")
    assert found(mined, "Ashkent") == holding("Ashkent|Orlandia")
    mined.judge("Orlandia", "Ashkent", None, valid_from="1962", valid_to="1965")
    assert found(mined, "Ashkent") == sorted(holding("Ashkent") + holding("Orlandia", range(1962, 1966)))
    assert found(mined, "Orlandia") == holding("Ashkent|Orlandia")
    assert "Orlandia (only 1962–1965)" in mined.translate("Ashkent").text


def test_fit_and_importance_lower_a_translated_names_score(mined):
    mined.judge("Orlandia", "Ashkent", "accepted", kind="rename", handed_over="1965", importance=1)

    def scores():
        alike = (hit for hit in hits(mined, "Ashkent") if hit.text.startswith("We speak for Orlandia"))
        return [hit.score for hit in sorted(alike, key=lambda hit: hit.date)]

    first = scores()
    assert first == sorted(first, reverse=True) and first[0] > first[-1]
    mined.judge("Orlandia", "Ashkent", None, importance=3)
    assert all(now < before for now, before in zip(scores(), first, strict=True))


@pytest.mark.engines
def test_scores_are_bm25(mined):
    lengths = {text: len(tokens(text)) + 1 for _, text in PASSAGES}
    average = sum(lengths[text] for _, text in PASSAGES) / len(PASSAGES)

    def bm25(word, text):
        holders, count = len(holding(rf"\b{word}\b")), tokens(text).count(word)
        rarity = math.log(1 + (len(PASSAGES) - holders + 0.5) / (holders + 0.5))
        return rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * lengths[text] / average))

    words = ["copper", "humankind", "feed"]
    ranked = hits(mined, " ".join(words), any_term=True)
    expected = [sum(bm25(word, text) for word in words) for _, text in holding("|".join(words))]
    assert [hit.score for hit in ranked] == pytest.approx(sorted(expected, reverse=True), abs=1e-5)


def test_all_terms_are_needed_unless_no_passage_has_them_all(curated):
    assert found(curated, "copper in Ashkent") == holding("(Velmora|Ashkent).*copper")
    assert found(curated, "copper OR coffee") == holding("copper|coffee")
    results = curated.search("copper coffee")
    assert results.relaxed and results.total == len(holding("copper|coffee"))
    assert curated.search("zeppelin").total == 0


@pytest.mark.engines
def test_dates_narrow_the_hits_and_pages_follow_on(curated):
    expected = holding("(?<!Northern )Velmora|Ashkent", range(1973, 1977))
    assert found(curated, "Ashkent", since="1973-06", until="1976") == expected
    assert curated.search("Ashkent", offset=5, limit=3).hits == hits(curated, "Ashkent")[5:8]


@pytest.mark.engines
def test_any_word_is_found_in_an_archive_that_was_only_ingested(project, tmp_path):
    add(project, tmp_path / "a", x_1990="They negotiated co-operation in São Tomé with the US in 1987.", y="It is us.")
    wanted = {"negotiating": "negotiated", "cooperation": "co-operation", "TOME": "Tomé", "US": "US", "1987": "1987"}
    wanted |= {'"in sao tome with"': "in São Tomé with"}
    for query, mark in wanted.items():
        assert [marked(hit) for hit in hits(project, query)] == [[mark]]
    assert hits(project, '"Tomé São"') == []


@pytest.mark.engines
def test_new_and_replaced_documents_are_seen_and_old_indexes_cleared(curated, tmp_path):
    assert hits(curated, "zeppelin") == []
    add(curated, tmp_path / "late", a_1950="A zeppelin flew to Velmora.", b="A zeppelin rests in Ashkent.")
    assert {hit.date for hit in hits(curated, "zeppelins Ashkent")} == {"1950", None}
    assert [hit.date for hit in hits(curated, "zeppelin", until="2000")] == ["1950"]
    add(curated, tmp_path / "late", a_1950="A balloon flew to Velmora.")
    assert [hit.document for hit in hits(curated, "zeppelin")] == ["b.txt"]
    assert sum((run.part, run.status) == ("index", "complete") for run in runs.every(curated.database)) == 2


@pytest.mark.engines
def test_a_name_that_is_no_concept_is_found_but_not_within_a_longer_one(project, tmp_path):
    add(project, tmp_path / "a", a_1960="We went to Northern Rhodesia.", b_1990="We saw the land of the free.")
    project.judge("Rhodesia", "Zimbabwe", "accepted", as_typed=True)
    project.judge("land of the free", "Zimbabwe", "accepted", as_typed=True)
    assert [marked(hit) for hit in hits(project, "zimbabwe")] == [["land of the free"]]


def test_an_archive_of_stop_words_has_no_hits(project, tmp_path):
    add(project, tmp_path / "a", a_1960="It is as it is.")
    assert hits(project, "peace") == []


def test_an_excerpt_keeps_its_marks(project, tmp_path):
    add(project, tmp_path / "a", a_1960="Then " + "so on " * 30 + "came copper and tin " + "so on " * 30)
    [hit] = hits(project, "copper tin")
    assert [text for text, is_match in hit.pieces(60) if is_match] == ["copper", "tin"]
    assert "".join(text for text, _ in hit.pieces()) == hit.text


@pytest.mark.parametrize(
    ("query", "options", "cause"),
    [
        (" ", {}, "no word"),
        ('the "of" %', {}, "no word"),
        ("peace " * 65, {}, "too long"),
        ("peace", {"since": "soon"}, "no date"),
        ("peace", {"since": "1980", "until": "1970"}, "earlier"),
    ],
)
def test_a_bad_search_says_why(mined, query, options, cause):
    with pytest.raises(WorkbenchError, match=cause):
        mined.search(query, **options)


def test_translating_needs_no_archive_but_searching_does(project, sitac):
    project.judge("Ceylon", "Sri Lanka", "accepted", as_typed=True, handed_over="1972", importance=2)
    assert sitac("translate", "aid sri lanka").out.splitlines() == [
        "aid [Sri Lanka (from 1972) | Ceylon (until 1972)]",
        'Lucene: aid AND ("Sri Lanka" OR Ceylon^0.8)',
    ]
    [row] = sitac("translate", "Ceylon", "--format", "json").json
    assert [(name["name"], name["to"]) for name in row["names"]] == [("Ceylon", "1972"), ("Sri Lanka", None)]
    assert "archive is empty" in sitac("search", "Ceylon").err


@pytest.mark.engines
def test_the_command_prints_marked_hits_or_json(curated, sitac):
    rows = sitac("search", "Ashkent", "--to", "1960", "--format", "json").json
    assert {(row["document"], row["date"]) for row in rows} == {("1960/VEL_01_1960.txt", "1960")}
    assert sorted((1960, row["text"]) for row in rows) == holding("(?<!Northern )Velmora", [1960])
    shown = sitac("search", "Ashkent", "--to", "1960", "--limit", 1)
    assert "[Velmora]" in shown.out and "1 of 3 passages" in shown.err
