"""What goes out of the workbench, and the files that come in."""

import csv
import json
from threading import Event

import pytest

from tests.driving import workbench
from workbench.project import Project
from workbench.settings import read_settings


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def export(ann, what, name, *keys):
    await ann.enter(f"E{what}")
    await ann.press("ctrl+u")
    await ann.type(name, *keys, "enter")


async def test_pairs_go_into_another_database(mined, tmp_path):
    mined.judge("Velmora", "Ashkent", "accepted")
    Project(tmp_path / "reports.db").close()
    async with workbench(mined) as ann:
        await export(ann, "database", "sqlite:///reports.db")
        await ann.sees("Exported 1 pair to the table sitac_pairs")
        await export(ann, "database", "sqlite:///reports.db", "down", "down", "space")
        await ann.sees("sitac_pairs exists. Set force to yes")
        await ann.press("down", "down", "down", "space", "enter")
        await ann.sees(f"Exported {mined.count_pairs():,} pairs")
    with Project(tmp_path / "reports.db") as reports:
        assert reports.sql("SELECT old, new FROM sitac_pairs WHERE status = 'accepted'")[1] == [("Velmora", "Ashkent")]


async def test_a_password_in_a_url_is_masked_as_it_is_typed(project):
    async with workbench(project) as ann:
        await ann.press("escape")
        await ann.enter("Edatabase")
        await ann.type("postgresql://ann:tiger")
        await ann.sees("ann:•••••", "SITAC_TARGET_PASSWORD")
        await ann.type("@host:5432/db?password=lily")
        await ann.sees("ann:•••••@host:5432/db?password=••••")
        assert ann.app.screen.values["url"] == "postgresql://ann:tiger@host:5432/db?password=lily"


async def test_keys_work_during_an_export_and_its_failure_keeps_what_was_typed(mined, monkeypatch):
    write, may_write = mined.export, Event()
    monkeypatch.setattr(mined, "export", lambda *given, **named: may_write.wait(10) and write(*given, **named))
    async with workbench(mined) as ann:
        await export(ann, "csv", "names.xlsx")
        await ann.sees("Exporting…")
        await ann.press("a")
        await ann.sees("Accepted")
        may_write.set()
        await ann.sees("named like xlsx")
        await ann.enter("Ecsv")
        assert ann.app.screen.values["file"] == "names.xlsx"


async def test_transactions_rules_and_the_log_are_exported(mined, tmp_path):
    async with workbench(mined) as ann:
        await export(ann, "arff", "weka.arff")
        await ann.sees("No rules have been mined yet. Press m")
        mined.mine("rules", settings=read_settings(None, ["rules.kind=concept"]))
        await ann.press("enter")
        await ann.sees("Exported 150 transactions to weka.arff")
        await export(ann, "rules", "rules.csv")
        await ann.sees("rows to rules.csv")
        await ann.press("r")
        await export(ann, "log", "log.jsonl")
        await ann.sees("rows to log.jsonl")
    assert len((tmp_path / "weka.arff").read_text("utf-8").partition("@data")[2].strip().splitlines()) == 150
    with (tmp_path / "rules.csv").open(encoding="utf-8-sig") as file:
        assert len(list(csv.DictReader(file))) == mined.count_concept_rules()
    logged = map(json.loads, (tmp_path / "log.jsonl").read_text("utf-8").splitlines())
    assert ("status", "rejected") in [(row["attribute"], row["content"]) for row in logged]


async def test_thesauri_and_workbooks_are_exported_under_fitting_names(mined, tmp_path):
    async with workbench(mined) as ann:
        await export(ann, "solr", "none.txt")
        await ann.sees("No pair is accepted yet. Set pairs to")
        mined.judge("Velmora", "Ashkent", "accepted")
        await export(ann, "solr", "synonyms.txt")
        await ann.sees("to synonyms.txt")
        await export(ann, "skos", "names.ttl", "down", "down", *"urn:atlas:")
        await ann.sees("to names.ttl")
        await export(ann, "xlsx", "names.csv")
        await ann.sees("named like csv, but would hold xlsx")
        await ann.press("ctrl+u")
        await ann.enter("names.xlsx")
        await ann.sees("to names.xlsx")
    assert "Ashkent, Velmora" in (tmp_path / "synonyms.txt").read_text("utf-8")
    assert "urn:atlas:" in (tmp_path / "names.ttl").read_text("utf-8")
    assert [path.name for path in sorted(tmp_path.glob("names.*"))] == ["names.ttl", "names.xlsx"]


async def test_the_glossary_is_filled_cleared_and_restored(mined, tmp_path):
    (tmp_path / "terms.csv").write_text("Term;Synonym;Checked by\nharbour;port;Ann\n")
    async with workbench(mined) as ann:
        await ann.press("G")
        await ann.enter("aterms")
        await ann.sees("No such file")
        await ann.press("tab", "enter")
        await ann.sees("Added 1 glossary row from", "harbour", "port")
        await ann.press("D")
        assert mined.glossary() == []
        await ann.press("u")
        await ann.sees("Undid: Cleared", "harbour")
    assert mined.glossary() == [("harbour", "port")]


async def test_stop_concepts_come_from_a_file(mined, tmp_path):
    (tmp_path / "stop.txt").write_text("# too common\nPeace\nCOPPER\n")
    async with workbench(mined) as ann:
        await ann.press("Z", "a", "down")
        await ann.enter("stop.txt")
        await ann.sees("Stopped 2 concepts")
    assert [label.lower() for label in mined.stop_concepts()] == ["copper", "peace"]


@pytest.mark.parametrize(
    "text",
    [
        "harbour,port\n",
        "term,same_as\r\nharbour,port\r\nterm,same_as\r\n",
        "Glossary of trade\nrank\tOld name\tNew name\tnote\n1\tharbour\tport\tas agreed\n",
        "term,synonyms\nharbour,,port\0\n",
    ],
)
def test_a_glossarys_header_and_remarks_are_no_terms(project, tmp_path, text):
    (tmp_path / "terms.csv").write_text(text)
    project.add_glossary("terms.csv")
    assert project.glossary() == [("harbour", "port")]


def test_an_import_reads_a_date_with_its_months_name(project, tmp_path):
    (tmp_path / "pairs.csv").write_text("old,new,valid_to,note\nA,B,14 Mar 1980,padded\0\n")
    project.apply_import(project.plan_import("pairs.csv"))
    assert (project.pair("A", "B").valid_to, project.pair("A", "B").note) == ("1980-03-14", "padded")
