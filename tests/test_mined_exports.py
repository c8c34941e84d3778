import csv
import io
import json

import pytest

pytestmark = pytest.mark.engines


@pytest.fixture
def everything(sitac, mined):
    assert sitac("mine", "rules", "passages", "--set", "passages.ranking=support").code == 0


def exported(sitac, name):
    lines = [json.loads(line) for line in sitac("export", name, "--format", "jsonl").out.splitlines()]
    assert len(list(csv.DictReader(io.StringIO(sitac("export", name).out)))) == len(lines) > 0
    return lines


def test_rules_classes_and_edges_export_as_they_are_listed_and_stored(sitac, mined, everything):
    assert exported(sitac, "rules") == sitac("rules", "concepts", "-f", "json").json
    assert exported(sitac, "passage-rules") == sitac("rules", "passages", "-f", "json").json
    classes = {(row["term"], row["tolerant"]) for row in exported(sitac, "classes")}
    assert classes == {(other, term) for term, other in classes}
    edges = exported(sitac, "edges")
    assert [(len(edges),)] == mined.sql("SELECT count(*) FROM edges")[1]
    assert edges[0]["document"] == mined.passage(edges[0]["passage"]).document


def test_a_pruned_passage_rule_leaves_the_list_and_the_export(sitac, everything):
    key = sitac("rules", "passages", "-f", "json").json[0]["key"]
    assert sitac("rules", "prune", key).code == 0
    assert key not in [rule["key"] for rule in exported(sitac, "passage-rules")]
    assert [rule["key"] for rule in sitac("rules", "passages", "--pruned", "-f", "json").json] == [key]


def test_exporting_before_mining_says_what_to_run(sitac, mined):
    assert "sitac mine passages" in sitac("export", "edges").err


def test_accepting_warns_when_it_joins_two_names_that_were_rejected(sitac, mined):
    sitac("reject", "Velmora", "Orlandia")
    assert "reject" not in sitac("accept", "Velmora", "Ashkent").err
    assert "reject" in sitac("accept", "Ashkent", "Orlandia").err
