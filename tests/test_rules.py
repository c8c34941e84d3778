import re
import shutil
import subprocess
from pathlib import Path

import pytest

from workbench.mining.temporal import proposals
from workbench.mining.transactions import Transactions
from workbench.progress import silent
from workbench.project import Settings
from workbench.project.rules import RuleView
from workbench.runs.indexing import fresh_index
from workbench.runs.rule_rows import rule_key
from workbench.store.corpus import load_corpus

WEKA = Path("/usr/share/java/weka.jar")
PLAIN = ("max_items=0", "forward=false", "min_change=0")


def mine(sitac, *settings):
    return sitac("mine", "rules", *(word for setting in settings for word in ("--set", f"rules.{setting}")))


def rules(sitac, *options):
    return sitac("rules", "concepts", "-f", "json", *options).json


def transactions(sitac, *options):
    return sitac("transactions", *options, "-f", "json").json


def concepts(rule):
    return tuple(item.partition("@")[0] for item in rule["antecedent"] + rule["consequent"])


@pytest.fixture
def index(mined):
    return fresh_index(mined.database, *load_corpus(mined.database), Settings().index, silent)[0]


def test_default_rules_lead_from_an_old_name_to_its_new_one(mined, sitac):
    assert mine(sitac).code == 0
    found = rules(sitac)
    assert {("Velmora", "Ashkent"), ("Upper Tarsk", "Doru Bané")} <= set(map(concepts, found))
    assert all(rule["antecedent"][0][-4:] < rule["consequent"][0][-4:] for rule in found)
    assert not any("Orlandia" in concepts(rule) for rule in found)


def test_counts_follow_from_the_listed_transactions(mined, sitac):
    mine(sitac)
    held = [set(row["items"]) for row in transactions(sitac)]
    found = rules(sitac)
    assert found
    for rule in found:
        left, right = set(rule["antecedent"]), set(rule["consequent"])
        both, given, implied = (sum(items <= row for row in held) for items in (left | right, left, right))
        assert (rule["count"], rule["confidence"]) == (both, both / given)
        assert rule["lift"] == pytest.approx(both * len(held) / (given * implied))


def test_a_query_holds_the_concepts_of_a_few_documents_of_each_period(mined, sitac):
    mine(sitac, "periods=3", "retrieved=2")
    in_document = {row["name"]: row["items"] for row in transactions(sitac, "concept")}
    assert len(in_document) == 150
    for found, joined in zip(transactions(sitac, "document"), transactions(sitac, "document-concept"), strict=True):
        decades = [name[:3] for name in found["items"]]
        assert max(map(decades.count, decades)) <= 2
        assert set(joined["items"]) == {
            f"{concept}@{name[:3]}0-{name[:3]}9" for name in found["items"] for concept in in_document[name]
        }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_queries_come_from_a_file_as_people_type_it(mined, sitac, tmp_path, encoding):
    file = tmp_path / "queries.txt"
    file.write_bytes("# mine\r\nWho is in doru bane?\r\n\r\n  trawler, COD \r\nunicorns\r\n".encode(encoding))
    assert "1 of the queries retrieved nothing, such as “unicorns”" in mine(sitac, f"queries={file}").err
    found = {row["name"]: {name[5:8] for name in row["items"]} for row in transactions(sitac, "document")}
    assert found == {"Who is in doru bane?": {"UPT"}, "trawler, COD": {"ORL"}, "unicorns": set()}


def test_a_date_range_gives_concept_rules_and_earlier_runs_stay(mined, sitac):
    mine(sitac)
    first, temporal = mined.current_run("rules"), rules(sitac)
    assert "concept rules within 1960–1964" in mine(sitac, "within=1960–1964").err
    assert {row["name"][:4] for row in transactions(sitac)} == {"1960", "1961", "1962", "1963", "1964"}
    named = {name for rule in rules(sitac) for name in concepts(rule)}
    assert "Upper Tarsk" in named and "Ashkent" not in named
    assert rules(sitac, "--run", first) == temporal


def test_rules_are_filtered_sorted_and_paged(mined, sitac):
    mine(sitac)
    every, to_doru = rules(sitac), rules(sitac, "--consequent", "doru bane")
    assert to_doru and [r["key"] for r in to_doru] == [r["key"] for r in every if concepts(r)[1] == "Doru Bané"]
    assert rules(sitac, "--text", "%") == []
    assert [r["lift"] for r in rules(sitac, "--sort", "lift")] == sorted((r["lift"] for r in every), reverse=True)
    assert [vars(rule) for rule in mined.concept_rules(offset=2, limit=3)] == every[2:5]
    assert mined.count_concept_rules(RuleView(consequent="Doru")) == len(to_doru)


@pytest.mark.parametrize(
    "texts",
    [
        {"a": "Yes."},
        {"a": "Oil and gas.", "b": "Oil and gas."},
        {"1990": "Oil and gas.", "1991": "Cod and fish."},
        {"1990": "Oil and gas.", "1991": "Oil and gas.", "1992": "Oil, gas and cod."},
    ],
)
def test_defaults_finish_on_tiny_archives(sitac, tmp_path, texts):
    (tmp_path / "tiny").mkdir()
    for name, text in texts.items():
        (tmp_path / "tiny" / f"{name}.txt").write_text(text)
    sitac("ingest", tmp_path / "tiny")
    outcome = mine(sitac)
    assert outcome.code == 0, outcome.err
    assert f"{len(rules(sitac))} {'concept' if 'a' in texts else 'temporal'} rule" in outcome.err


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("min_support=1.5", "is no support"),
        ("min_support=0", "is no support"),
        ("min_confidence=90", "Write 0.9 or 90%"),
        ("within=1980-1970", "is no date range"),
        ("within=1790-1810", "runs from 1960 to 1989"),
        ("queries=absent.txt", "absent.txt cannot be read"),
    ],
)
def test_a_bad_setting_names_its_cause(mined, sitac, setting, message):
    outcome = mine(sitac, setting)
    assert (outcome.code, mined.rule_set()) == (1, None)
    assert message in outcome.err


def test_proposals_and_intersections_need_no_database(index):
    ids = {concept.label: at for at, concept in enumerate(index.concepts)}
    old, new = ids["Velmora"], ids["Ashkent"]
    made = Transactions(index, Settings().rules)
    found = proposals(made)
    assert list(zip(found.old, found.new, strict=True)).count((old, new)) == 1
    assert (
        made.query_concepts.max() == 1 and made.query_concepts[:, [old]].multiply(made.query_concepts[:, [new]]).sum()
    )
    stopped = Transactions(index, Settings().rules, stopped=frozenset({old}))
    assert old not in proposals(stopped).old and not stopped.query_concepts[:, [old]].sum()


def test_a_key_ignores_order_and_fits_its_column():
    assert rule_key(["b", "a"], ["c"]) == "a + b => c"
    long = [rule_key(["x" * 1200], [end]) for end in "ab"]
    assert long[0] != long[1] and len(long[0]) == 1000


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="needs Debian's package weka")
@pytest.mark.parametrize(
    "settings",
    [
        ("kind=concept", "min_support=0.04", "min_confidence=0.5", "key_concepts=6"),
        ("min_support=2", "min_confidence=0.75", "periods=2", "retrieved=2", "key_concepts=2", "associates=0"),
    ],
)
def test_weka_finds_the_same_rules_and_counts(mined, sitac, tmp_path, settings):
    outcome = mine(sitac, *PLAIN, *settings)
    assert outcome.code == 0, outcome.err
    file = tmp_path / "rules.arff"
    assert sitac("export", "arff", "-o", file).code == 0
    options = re.search(r"Apriori (.*) -t", file.read_text("utf-8"))[1].split()
    java = ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", WEKA, "weka.associations.Apriori"]
    printed = subprocess.run([*java, *options, "-t", file], capture_output=True, encoding="utf-8", check=True).stdout
    theirs = [
        (sorted(left.split("=Y ")), sorted(right.split("=Y ")), int(given), int(count))
        for left, given, right, count in re.findall(r"\d+\. (.*)=Y (\d+) ==> (.*)=Y (\d+) +conf", printed)
    ]
    ours = [(r["antecedent"], r["consequent"], r["antecedent_count"], r["count"]) for r in rules(sitac)]
    assert any(len(left + right) > 2 for left, right, *_ in ours)
    assert sorted(ours) == sorted(theirs)


def test_a_stop_concept_leaves_the_rules_at_once_and_the_transactions_of_the_next_run(sitac, mined):
    mine(sitac)
    assert any("Velmora" in concepts(rule) for rule in rules(sitac))
    sitac("stop", "velmora")
    assert rules(sitac)
    assert not any("Velmora" in concepts(rule) for rule in rules(sitac))
    mine(sitac)
    assert mined.sql("SELECT count(DISTINCT run_id) FROM items WHERE label = 'Velmora'")[1] == [(1,)]


def test_a_pruned_rule_stays_hidden_in_later_runs_until_it_is_restored(sitac, mined):
    mine(sitac)
    first, second, *_ = (rule["key"] for rule in rules(sitac))
    assert sitac("rules", "prune", first).code == 0
    mine(sitac)
    assert (rules(sitac)[0]["key"], [rule["key"] for rule in rules(sitac, "--pruned")]) == (second, [first])
    sitac("rules", "prune", first, "--restore")
    assert rules(sitac)[0]["key"] == first
    assert "no rule" in sitac("rules", "prune", "tin => lead").err
