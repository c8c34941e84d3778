"""Mining an invented archive in which two subjects go together, and reading the results."""

import csv
import io
import random
from math import log

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csr_array, eye_array

from workbench import parallel
from workbench.errors import WorkbenchError
from workbench.mining.edges import Graph
from workbench.mining.passage_rules import choose_rules, rule_key
from workbench.mining.surprise import Candidates, stratify
from workbench.project import Project
from workbench.settings import read_settings
from workbench.settings.passages import Recipe

SUBJECTS = {
    "fish": "trawlers herring quotas nets harbour skippers",
    "ice": "glaciers melting icebergs tundra permafrost seals",
    "rail": "locomotives sleepers gauge freight signals tunnels",
    "radio": "transmitters aerials valves broadcasts static listeners",
    "wool": "shearers fleece looms yarn dyes mills",
    "greeting": "congratulations chairman election wisdom presiding warmly",
}
FILLER = [f"{a}{b}{c}ite" for a in "bdfgklmnprstv" for b in "aeiou" for c in "lmnrx"]
YEARS, SPEAKERS = (1970, 1990), 30
TOGETHER = range(7)
"""The speakers of each year who speak of both fish and ice. One more speaks of each alone."""


def speech(year, speaker):
    chance = random.Random(f"{year} {speaker}")
    subjects = ["fish"] * (speaker <= 7) + ["ice"] * (speaker in (*TOGETHER, 8))
    subjects += ["rail", "radio"] * (year == 1970)  # Together only because they are of one era.
    subjects += ["wool"] * (speaker >= 20)
    paragraphs = [chance.sample(SUBJECTS[subject].split(), 5) for subject in subjects]
    paragraphs = [chance.sample(FILLER, 5) for _ in range(10 - len(paragraphs))] + paragraphs
    if speaker >= 20:
        paragraphs.insert(0, SUBJECTS["greeting"].split())
    if speaker == 10:
        name = "Upper Tarsk" if year == 1970 else "Doru"
        paragraphs[5] = ["cattle", "millet", f"in {name}", "drought"]
        paragraphs[6] = ["They", "praised", name, "then", name, "then", name, "then", name, "then", name]
    return "\n\n".join(f"The {' and the '.join(words)}." for words in [*paragraphs, chance.sample(FILLER, 5)])


def write(folder, years=YEARS):
    folder.mkdir(exist_ok=True)
    for year in years:
        for speaker in range(SPEAKERS):
            (folder / f"{year}-speech-{chr(97 + speaker % 26) * (1 + speaker // 26)}.txt").write_text(
                speech(year, speaker)
            )
    return folder


def settings(*assignments):
    return read_settings(None, [f"passages.{assignment}" for assignment in assignments])


@pytest.fixture(scope="module")
def ready_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("passages")
    with Project(folder / "ready.db") as project:
        project.ingest(write(folder / "speeches"))
        project.mine("passages")
    return folder / "ready.db"


@pytest.fixture
def ready(copy_of, ready_file):
    with copy_of(ready_file) as project:
        yield project


def subjects_of(sides):
    return {subject for side in sides for subject, words in SUBJECTS.items() if set(side) & set(words.split())}


def test_the_planted_rule_comes_first_with_its_measures(ready):
    rule = ready.passage_rules()[0]
    assert subjects_of(rule.passages) == {"fish", "ice"}
    assert (rule.count, rule.confidence, rule.beats_chance) == (14, approx(14 / 16), True)
    assert (rule.first_date, rule.last_date) == ("1970", "1990")
    assert rule.expected == approx(7 * 7 / 29 + 8 * 8 / 30)
    assert rule.score == approx(13 * log(13 / rule.expected))
    assert ready.passage_rule(rule.key) == rule


def test_greetings_eras_and_repeats_are_no_rules(ready):
    listed = [subjects_of(rule.passages) for rule in ready.passage_rules()]
    assert sum({"fish", "ice"} <= subjects for subjects in listed) == 1
    assert not any("greeting" in subjects or subjects == {"rail", "radio"} for subjects in listed)

    ready.mine("passages", settings=settings("preset=thesis"))
    plain = ready.passage_rules()
    assert [rule.count for rule in plain] == sorted((rule.count for rule in plain), reverse=True)
    assert (subjects_of(plain[0].passages), plain[0].count, plain[0].beats_chance) == ({"rail", "radio"}, 30, None)
    assert {"greeting", "wool"} in [subjects_of(rule.passages) for rule in plain]
    assert ready.passage_rules(offset=3, limit=2) == plain[3:5]
    assert ready.count_passage_rules() == len(plain)
    assert 0 < ready.count_passage_rules("Fleece") == len(ready.passage_rules("Fleece")) < len(plain)
    assert ready.passage_rules("%") == ready.passage_rules(beating_chance=True) == []


def test_a_rule_opens_to_its_passages(ready, sitac):
    every = ready.rule_support(1)
    assert [each.date for each in every] == ["1970"] * 7 + ["1990"] * 7
    assert all(subjects_of(passage.text.split() for passage in each.passages) == {"fish", "ice"} for each in every)
    assert (ready.rule_support(1, offset=6, limit=3), ready.count_rule_support(1)) == (every[6:9], 14)

    shown = sitac("passages", "rule", 1)
    assert every[0].passages[0].text[:40] in shown.out
    assert "5 of 14 documents" in shown.err
    assert len(list(csv.DictReader(io.StringIO(sitac("passages", "rule", 1, "-f", "csv").out)))) == 28


def test_the_listing_has_its_fixed_keys(ready, sitac):
    (row,) = sitac("rules", "passages", "--limit", 1, "--format", "json").json
    assert (subjects_of(row["passages"]), row["count"], row["score"] > 0) == ({"fish", "ice"}, 14, True)
    assert "} → {" in sitac("rules", "passages").out


def test_a_passage_shows_its_strongest_matches_or_all(ready, sitac):
    passage = ready.rule_support(1)[0].passages[0]
    assert passage in ready.document_passages(passage.document)
    every = sitac("passages", "show", passage.id, "--all", "-f", "json").json[1:]
    assert len({row["document"] for row in every}) + 1 == passage.support == 16
    assert [each.similarity for each in ready.similar_passages(passage.id)] == [row["similarity"] for row in every[:3]]
    assert "{" + ", ".join(passage.keywords) + "}" in sitac("passages", "list", passage.document).out


def test_accepted_pairs_let_passages_match_across_eras(ready, sitac):
    strict = settings("min_frequency=1", "min_words=4", "threshold=1", "tolerance_threshold=99")

    def support():
        ready.mine("passages", settings=strict)
        return next(each.support for each in ready.document_passages("1970-speech-k.txt") if "cattle" in each.text)

    assert support() == 1
    assert sitac("accept", "Upper Tarsk", "Doru").code == 0
    assert support() == 2
    members = sitac("passages", "class", "upper tarsk", "-f", "json").json
    assert [(row["term"], row["accepted"]) for row in members] == [("Upper Tarsk", False), ("Doru", True)]
    assert sitac("accept", "Upper Tarsk", "Doru", "--kind", "succession").code == 0
    assert support() == 1


def test_passages_of_two_eras_are_evidence_for_a_pair(ready, sitac):
    ready.mine("passages", settings=settings("min_frequency=1", "min_words=4", "keywords=top"))
    (match,) = ready.era_matches("Upper Tarsk", "Doru")
    assert (set(match.shared), match.similarity) == ({"cattle", "millet", "drought"}, 1)
    assert [(line.date, line.excerpt(50)[1]) for line in (match.old, match.new)] == [
        ("1970", "Upper Tarsk"),
        ("1990", "Doru"),
    ]
    assert ready.era_matches("Doru", "Upper Tarsk") == ready.era_matches("Doru", "Nowhere") == []
    assert "[Doru]" in sitac("passages", "eras", "upper tarsk", "doru").out


def test_a_class_is_found_by_any_form_of_its_term(ready):
    ready.mine("passages", settings=settings("tolerance=frequency", "tolerance_threshold=8", "stemming=porter"))
    assert {member.term for member in ready.tolerance_class("Trawler")} == set(SUBJECTS["fish"].split())


def test_statistics_agree_with_the_tables_and_with_other_runs(ready, sitac):
    first = ready.current_run("passages")
    sizes = [row["n"] for row in sitac("sql", "select count(*) n from keywords group by span_id", "-f", "json").json]
    own = sitac("passages", "statistics", "keywords", "-f", "json").json[0]
    assert [own[name] for name in ("variant", "total", "median")] == ["run", sum(sizes), np.median(sizes)]
    assert (own["mean"], own["variance"]) == approx((np.mean(sizes), np.var(sizes)))
    histogram = sitac("passages", "histogram", "keywords", "-f", "json").json
    assert histogram == [{"value": size, "frequency": sizes.count(size)} for size in sorted(set(sizes))]

    ready.mine("passages", settings=settings("min_support=10"))
    foretold = next(row for row in ready.passage_statistics("support", run=first) if row["min_support"] == 10)
    assert foretold == ready.passage_statistics("support")[0]
    assert len(ready.passage_statistics("classes")) == 25


def test_sense_entropy_falls_with_context(ready, sitac):
    passage, word = sitac("passages", "entropy", 1, "-f", "json").json
    assert passage["none"] > passage["local"] >= 0
    assert (word["words"], word["local"]) == (2, word["none"])


def test_results_do_not_depend_on_cores_or_the_order_of_ingesting(ready, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "MOST_WORKERS", 1)
    monkeypatch.setattr("workbench.mining.passage_search.SHARD_PASSAGES", 50)
    with Project(tmp_path / "other.db") as other:
        other.ingest(write(tmp_path / "speeches", [1990]))
        other.ingest(write(tmp_path / "speeches", [1970]))
        other.mine("passages")
        assert (other.passage_rules(), other.rule_support(1)) == (ready.passage_rules(), ready.rule_support(1))


def test_an_archive_with_too_many_edges_is_sampled_and_still_gives_its_rule(ready):
    (run,) = ready.mine("passages", settings=settings("most_edges=250"))
    facts = {row["name"]: row["value"] for row in ready.passage_statistics()}
    size, rules = facts["passages.sample"], ready.passage_rules()
    assert f"a random {size} of 60 documents" in run["message"]
    assert (facts["documents"], facts["passages.threshold"]) == (size, 0.5)
    matched = {each["name"] for each in ready.documents() if ready.count_document_passages(each["name"])}
    together = {f"{year}-speech-{chr(97 + speaker)}.txt" for year in YEARS for speaker in TOGETHER}
    assert len(matched) == size < 60
    assert (subjects_of(rules[0].passages), rules[0].count) == ({"fish", "ice"}, len(matched & together))

    ready.mine("passages", settings=settings(f"sample={size}"))
    assert ready.passage_rules() == rules


def test_bounds_are_reported(ready):
    (run,) = ready.mine("passages", settings=settings("most_sets=1"))
    assert "stopped at most_sets" in run["message"]
    (run,) = ready.mine("passages", settings=settings("ranking=support", "most_rules=1", "most_evidence=2"))
    assert "beyond most_rules" in run["message"]
    assert (ready.count_passage_rules(), ready.count_rule_support(1)) == (1, 2)
    with pytest.raises(WorkbenchError, match=r"about [\d,]+ similarity edges"):
        ready.mine("passages", settings=settings("most_edges=100", "threshold=0.5"))
    assert ready.current_run("passages") == run["id"]


def test_given_settings_win_over_the_preset():
    recipe = settings("most_tolerant=5", "preset=thesis", "stemming=none").passages.recipe()
    assert (recipe.most_tolerant, recipe.stemming, recipe.min_keywords) == (5, "none", 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine", "passages", "--set", "passages.weighted=true"], "can be weighted"),
        (["mine", "passages", "--set", "passages.threshold=50"], "ends at 1"),
        (["mine", "passages", "--set", "passages.measure=euclid"], "passages.measure"),
        (["passages", "rule", 9999], "no passage rule 9999"),
        (["passages", "show", 99999], "no passage 99999"),
        (["passages", "list", "absent.txt"], "absent.txt"),
        (["passages", "class", "the"], "is no term"),
        (["passages", "statistics", "colours"], "Choose from"),
        (["passages", "statistics", "--run", 77], "Run 77"),
        (["passages", "histogram", "keywords", "sr99"], "sr40"),
    ],
)
def test_bad_input_gets_one_clear_line(ready, sitac, arguments, message):
    outcome = sitac(*arguments)
    assert (outcome.code, outcome.err.count("\n")) == (1, 1)
    assert message in outcome.err


@pytest.mark.parametrize("text", ["Ships.", "It is so.", "The of and.", "Ships sail.\n\nShips sink.\n\nShips sail."])
@pytest.mark.parametrize("unit", ["paragraph", "window"])
def test_a_tiny_undated_archive_gives_no_rules_and_no_failure(sitac, tmp_path, text, unit):
    assert sitac("rules", "passages", "-f", "json").json == []
    (tmp_path / "note.txt").write_text(text)
    assert sitac("ingest", tmp_path / "note.txt").code == 0
    assert "0 rules" in sitac("mine", "--set", f"passages.unit={unit}").err
    assert sitac("passages", "statistics", "support", "-f", "json").json[0]["closed_sets"] == 0


def test_small_periods_are_pooled_and_long_documents_set_apart():
    periods = np.repeat([0, 1, 2, 3, -1], [12, 12, 45, 3, 2])
    lengths = np.repeat([5, 5, 100, 5], [24, 22, 23, 5])
    strata = stratify(periods, lengths, np.ones(74, bool))
    assert strata.tolist() == np.repeat([1, 2, 3, 2, 0], [24, 22, 23, 3, 2]).tolist()


def test_only_sampled_documents_fill_a_stratum():
    in_sample = np.arange(90) % 3 == 0
    assert stratify(np.repeat([0, 1], 45), in_sample * 5, in_sample).tolist() == in_sample.tolist()


def test_a_key_ignores_order_and_case_and_fits_its_column():
    assert rule_key([["Rico", "Puerto"], ["embargo", "Cuba"]]) == "cuba embargo | puerto rico"
    long, longer = rule_key([FILLER[:99]]), rule_key([FILLER[:100]])
    assert (len(long), long != longer) == (250, True)


@pytest.mark.parametrize(("subjects", "kept"), [(25, [0, *range(2, 25)]), (5, [0, 1, 2, 3, 4])])
def test_a_term_waits_for_its_turn_unless_rules_are_few(subjects, kept):
    """Each rule has two documents of its own, with the same two passages. The first two rules share one term."""
    nodes = np.arange(subjects * 2).reshape(-1, 2).repeat(2, axis=0).ravel()
    graph = Graph(
        eye_array(subjects * 2, format="csr", dtype=np.float32), nodes, np.arange(len(nodes)) // 2, subjects * 2
    )
    terms = np.where(nodes == 2, 0, nodes)
    keywords = csr_array((np.ones(len(nodes)), terms, np.arange(len(nodes) + 1)))
    sides, twos = np.flatnonzero(graph.documents % 2 == 0), np.full(subjects, 2)
    candidates = Candidates(twos, sides, twos, np.ones(subjects), np.ones(subjects))
    rules = choose_rules(candidates, graph, keywords, FILLER, Recipe(), 100)
    assert [rule.documents[0] // 2 for rule in rules] == kept
