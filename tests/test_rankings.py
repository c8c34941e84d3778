from collections import defaultdict

import numpy as np
import pytest
from pytest import approx

from workbench.project import View
from workbench.settings import read_settings

pytestmark = pytest.mark.engines


def rows_of(project, query):
    columns, rows = project.sql(query)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def sets_of(project, query):
    found = defaultdict(set)
    for concept, member in project.sql(query)[1]:
        found[concept].add(member)
    return found


def test_the_papers_cosine_is_that_of_each_concepts_peak_in_decades_and_mentions(mined):
    peaks = {}
    for concept, period, mentions in mined.sql("SELECT concept_id, period, mentions FROM concept_counts ORDER BY 1, 2")[
        1
    ]:
        if mentions > peaks.get(concept, (0, 0))[1]:
            peaks[concept] = (period / 10, mentions)
    for pair in rows_of(mined, "SELECT * FROM pairs"):
        one, other = np.array(peaks[pair["old_id"]]), np.array(peaks[pair["new_id"]])
        assert pair["paper_cosine"] == approx(one @ other / np.linalg.norm(one) / np.linalg.norm(other))
        assert pair["old_peak"] == str(round(1960 + one[0] * 10))


def test_the_correlation_score_is_intersection_times_jaccard(mined):
    mined.mine("rules")
    topics = sets_of(
        mined, "SELECT concept_id, query_id FROM document_concept_transactions t JOIN items i ON i.id = t.item_id"
    )
    traits = sets_of(
        mined,
        "SELECT concept_id, 'meaning' || feature FROM concept_meanings "
        "UNION SELECT concept_id, 'word' || feature FROM context_vectors",
    )
    pairs = rows_of(mined, "SELECT * FROM pairs")
    intersection = np.array([len(topics[pair["old_id"]] & topics[pair["new_id"]]) for pair in pairs])
    both, either = np.array(
        [
            [len(traits[p["old_id"]] & traits[p["new_id"]]), len(traits[p["old_id"]] | traits[p["new_id"]])]
            for p in pairs
        ]
    ).T
    product = intersection * both / either
    assert [pair["intersection"] for pair in pairs] == intersection.tolist()
    assert [pair["ontology"] for pair in pairs] == approx((both / either).tolist())
    assert [pair["correlation"] for pair in pairs] == approx((product / product.max()).tolist())
    assert mined.pairs(View(sort="correlation", variants=True), limit=1)[0].sorted_by == 1


def test_synonyms_share_a_meaning_unless_the_lexicon_is_off(mined):
    query = "SELECT ontology FROM ranked_pairs WHERE old_name = 'mankind' AND new_name = 'humankind'"
    (with_lexicon,) = mined.sql(query)[1]
    mined.mine("pairs", settings=read_settings(assignments=["pairs.lexicon=false"]))
    assert mined.sql("SELECT count(DISTINCT run_id) FROM concept_meanings")[1] == [(1,)]
    assert mined.sql(query)[1] != [with_lexicon]


def test_pairs_that_rules_propose_are_kept_beside_better_ones(mined):
    best = [(pair.old, pair.new) for pair in mined.pairs(View(variants=True), limit=40)]
    proposed = [(p.old, p.new) for p in mined.pairs(View(variants=True, sort="rule")) if p.sorted_by]
    mined.mine("pairs", settings=read_settings(assignments=["pairs.most=40"]))
    kept = {(pair.old, pair.new) for pair in mined.pairs(View(variants=True))}
    assert len(kept) == 40
    assert len(kept & set(proposed)) >= min(8, len(proposed)) > 0
    assert set(best[:32]) <= kept


def test_the_papers_statements_run_as_printed(sitac, mined):
    mined.judge("Velmora", "Ashkent", "rejected")
    mined.judge("Atlantis", "Mu", "accepted", as_typed=True, importance=1)
    sitacs = sitac("sql", "select * from sitacs order by 3 asc;", "--format", "json").json
    listed = [[pair.old, pair.new, pair.importance] for pair in mined.pairs() if pair.status != "rejected"]
    assert list(sitacs[0]) == ["name1", "name2", "importance"]
    assert sorted(list(row.values()) for row in sitacs) == sorted(listed)

    cosines = sitac("sql", "select * from sitac_cosine order by cosine desc;", "--format", "json").json
    assert list(cosines[0]) == ["name1", "name2", "cosine"]
    assert cosines[0]["cosine"] == approx(mined.pairs(View(sort="paper_cosine"))[0].sorted_by)
    assert mined.sql("SELECT * FROM sitac_timestamp")[0] == ["name1", "timestamp1", "name2", "timestamp2", "importance"]
