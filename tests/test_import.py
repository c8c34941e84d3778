import csv
from itertools import pairwise

import pytest

from tests.test_exports import AWKWARD
from workbench.archive import sheets
from workbench.errors import WorkbenchError
from workbench.project import Project, View

XLSX = pytest.param(
    "xlsx", marks=pytest.mark.skipif(not hasattr(sheets, "WORKBOOKS"), reason="archive.sheets reads no workbook")
)


def judge(project, old, new, status="accepted", **changes):
    project.judge(old, new, status, as_typed=True, **changes)


def verdicts(project):
    return {
        (pair.old, pair.new): (pair.status, pair.kind, pair.note, pair.valid_to, pair.chains, pair.hand_rank)
        for pair in project.pairs(View(variants=True))
        if pair.status != "unreviewed"
    }


def load(project, file, **options):
    plan = project.plan_import(file, **options)
    project.apply_import(plan)
    return plan


@pytest.fixture
def empty(tmp_path):
    with Project(tmp_path / "empty.db", reviewer="cy") as opened:
        yield opened


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        return tmp_path / "list.csv"

    return write


@pytest.fixture
def curated(mined):
    judge(mined, "Ashkent", "Zed", note="-see, “this”", valid_to="1980-03")
    judge(mined, "Velmora", "Ashkent", importance=2)
    judge(mined, "mankind", "humankind", chains=False)
    judge(mined, "Velmora", "Orlandia", "rejected")
    judge(mined, "Orlandia", "Quisland", "unsure", kind="merger")
    mined.move_past(mined.pair("mankind", "humankind"), mined.pair("Velmora", "Ashkent"))
    for old, new in reversed(list(pairwise(AWKWARD))):
        judge(mined, old, new)
    return mined


@pytest.mark.parametrize("style", ["csv", "jsonl", XLSX])
def test_a_log_gives_an_empty_database_the_same_verdicts_in_one_step(curated, empty, db, tmp_path, style):
    with Project(db, reviewer="bob") as other:
        judge(other, "Orlandia", "Quisland", "rejected")
        judge(other, "Velmora", "Orlandia")
    judge(curated, "Undone", "Gone")
    curated.undo()
    curated.stop("copper")
    curated.set_weight("spelling", -1.5)
    curated.prune_rules("rules", ["a => b"])
    curated.export_listing("log", file := tmp_path / f"log.{style}", style)

    load(empty, file)
    assert verdicts(empty) == verdicts(curated)
    assert empty.count_verdicts()["disputed"] == 1
    assert [entity.id for entity in empty.entities()] == [entity.id for entity in curated.entities()]
    assert (empty.stop_concepts(), empty.weights()) == (["copper"], curated.weights())
    assert empty.sql("SELECT rule_key FROM pruned_rules")[1] == [("a => b",)]
    assert empty.plan_import(file).changes == curated.plan_import(file).changes == []
    empty.undo()
    assert (verdicts(empty), empty.stop_concepts()) == ({}, [])


@pytest.mark.parametrize("style", ["csv", "jsonl", XLSX])
def test_a_table_carries_verdicts_and_entity_ids(curated, empty, tmp_path, style):
    curated.export(style, file := tmp_path / f"pairs.{style}", View())
    load(empty, file)
    assert verdicts(empty) == verdicts(curated)
    assert [entity.id for entity in empty.entities()] == [entity.id for entity in curated.entities()]
    assert empty.plan_import(file).changes == curated.plan_import(file).changes == []


def test_only_what_was_edited_in_a_spreadsheet_changes(curated, tmp_path):
    curated.export("csv", file := tmp_path / "pairs.csv")
    with file.open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["old"]: row for row in csv.DictReader(stream)}
    for row in rows.values():
        row |= {"chains": row["chains"].upper(), "merit": f"{float(row['merit']):.15g}".replace(".", ",")}
    rows["Ashkent"] |= {"note": "", "valid_to": "28.09.1981"}
    rows["#MeToo"]["status"] = "Rejected"
    with file.open("w", encoding="utf-16", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows["Ashkent"])[::-1], delimiter=";")
        writer.writeheader()
        writer.writerows(rows.values())
    assert {(change.old, change.becomes, change.details) for change in load(curated, file).changes} == {
        ("Ashkent", "accepted", "note cleared, valid_to 1981-09-28"),
        ("#MeToo", "rejected", ""),
    }


@pytest.mark.parametrize(
    "text",
    [
        "velmora,ASHKENT\nupper tarsk,doru bane\n",
        "Old name;New name\nVelmora;Ashkent\n;\nUpper Tarsk;Doru Bané\nVelmora;Ashkent",
        "new\told\nAshkent\tVelmora\nDoru Bané\tUpper Tarsk\n",
        "Known changes\n# from the atlas\nVelmora -> Ashkent\nUpper Tarsk → Doru Bané\n",
        '[{"old": "Velmora", "new": "Ashkent"},\n {"old": " Upper Tarsk ", "new": "Doru Bane\\u0301"}]',
    ],
)
def test_a_plain_list_finds_its_concepts(mined, written, text):
    load(mined, written(text))
    assert set(verdicts(mined)) == {("Velmora", "Ashkent"), ("Upper Tarsk", "Doru Bané")}


def test_another_reviewers_verdict_is_disputed_unless_settled(project, db, written):
    with Project(db, reviewer="bob") as other:
        judge(other, "A", "B", "rejected")
    assert [(c.was, c.becomes) for c in load(project, written("A,B")).changes] == [("rejected", "disputed")]
    assert load(project, written("A,B")).changes == []
    load(project, written("A,B"), settle=True)
    assert project.pair("A", "B").status == "accepted"


def test_the_plan_warns_of_absent_names_and_of_joining_a_rejected_pair(mined, written):
    judge(mined, "Velmora", "Orlandia", "rejected")
    clash, absent = mined.plan_import(written("Velmora,Atlantis\nAtlantis,Orlandia")).notes
    assert "Velmora = Atlantis = Orlandia" in clash and absent.endswith(": Atlantis.")


@pytest.mark.parametrize(("telling", "date"), [("3/15/2020", "2020-03-11"), ("15/3/2020", "2020-11-03")])
def test_a_resaved_file_shows_its_order_of_day_and_month_and_its_language(project, written, telling, date):
    load(project, written(f"old,new,valid_to,chains\nA,B,3/11/2020,FALSCH\nC,D,{telling},WAHR"))
    assert verdicts(project)["A", "B"][3:5] == (date, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lists no pairs"),
        ("A,B\nC,D,E", "row 2: .* not 3"),
        ("A,B\nC,", "row 2: .* not 1"),
        ("A,A", "row 1: Both names"),
        ("old,new\nA,", "row 2: It needs both"),
        ("old,new,old\nA,B,C", "two columns called old"),
        ("old,new,status\nA,B,maybe", "row 2: “maybe” is no verdict"),
        ("old,new,status\nA,B,accepted\nA,B,rejected", "row 3: Row 2 says otherwise"),
        ("old,new,valid_to\nA,B,03/04/1975", "row 2: .*day-first or month-first"),
        ("old,new,valid_to\nA,B,03/04/1975\nC,D,13/04/1975\nE,F,04/13/1975", "row 2: .*day-first or month-first"),
        ("old,new,valid_to\nA,B,Aug-84", "row 2: “Aug-84” has no century"),
        ("old,new,valid_from,valid_to\nA,B,1990,1980", "row 2: .*earlier"),
        ("old,new,importance\nA,B,7", "row 2: “7” is no importance"),
        (f"A,{'B' * 201}", "row 1: A name has"),
        ('{"old": "A", "new": "B"}\n{"old": ', "row 2: it is not JSON"),
        ("step,reviewer,subject,name,attribute,content\n1,ann,weight,spelling,weight,nan", "row 2: “nan” is no number"),
    ],
)
def test_a_bad_file_names_the_row_and_the_cause(project, written, text, cause):
    with pytest.raises(WorkbenchError, match=cause):
        project.plan_import(written(text))


def test_the_command_shows_the_changes_and_a_dry_run_makes_none(project, sitac, written):
    file = written("A,B\nC,D\n")
    shown = sitac("import", file, "--dry-run", "--format", "json").json
    assert [(row["old"], row["becomes"]) for row in shown] == [("A", "accepted"), ("C", "accepted")]
    assert project.count_steps() == 0
    assert "Imported 2 changes from list.csv" in sitac("import", file, "--as", "rejected").err
    assert (project.count_steps(), project.count_verdicts()) == (1, {"rejected": 2})
