import unicodedata
from pathlib import Path

import pytest
from sqlalchemy import text

from workbench.archive.options import Options
from workbench.archive.sheets import read_columns
from workbench.archive.written_dates import read_dates
from workbench.errors import WorkbenchError

SAMPLES = Path(__file__).parents[1] / "samples"
DATES = ["1961-03-14", "1974-10-28", "1989-06-19"]
FILES = [f"speeches.{suffix}" for suffix in ("csv", "tsv", "json", "jsonl", "xml", "sgml")]
FILES += ["collected-speeches.txt", "speech.md", "speech.html"]
SAVED = {
    "clean": str.encode,
    "windows": lambda content: content.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": lambda content: content.encode("utf-16"),
    "decomposed": lambda content: unicodedata.normalize("NFD", content).encode("utf-8-sig"),
}


def passages(project):
    query = "SELECT dated, body FROM passages JOIN documents ON documents.id = document_id ORDER BY dated, passages.id"
    with project.database.read() as connection:
        return [tuple(row) for row in connection.execute(text(query))]


def expected(dates=DATES):
    texts = {date: (SAMPLES / "speeches" / f"{date}.txt").read_text("utf-8") for date in dates}
    return [(date, " ".join(part.split())) for date in dates for part in texts[date].split("\n\n")]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_documents_however_it_is_saved(project, tmp_path, name, saved):
    (tmp_path / name).write_bytes(SAVED[saved]((SAMPLES / name).read_text("utf-8")))
    project.ingest(tmp_path / name)
    assert passages(project) == expected(DATES[1:2] if name.startswith("speech.") else DATES)
    assert "Tomás Reiner" in [row["source"] for row in project.documents()]


@pytest.mark.parametrize("name", ["speeches", "letters", "speeches.xlsx"])
def test_folders_metadata_and_workbooks_give_them_too(project, name):
    project.ingest(SAMPLES / name)
    assert passages(project) == expected()


def test_an_untidy_table_is_read(project, tmp_path):
    table = f'Export, final\n\nWHEN;Words\n;\n25/04/1975;"A, b.\nC; d."\n03/04/1976;{"Long one. " * 30_000}\nsoon;Hi.\n'
    (tmp_path / "t.csv").write_text(table)
    account = project.ingest(tmp_path / "t.csv")
    assert [row["date"] for row in project.documents()] == ["1975-04-25", "1976-04-03", None]
    assert (account.notes[-1].line, account.notes[-1].reason) == (8, "“soon” is not a date")


def test_a_bad_json_line_does_not_stop_the_rest(project, tmp_path):
    (tmp_path / "t.jsonl").write_text('{"year": 1990, "text": "One."}\n{oops\n{"year": 1991, "text": "Two."}\n')
    assert [note.outcome for note in project.ingest(tmp_path / "t.jsonl").notes] == ["added", "failed", "added"]


def test_small_tables_may_be_workbooks():
    assert read_columns(SAMPLES / "speeches.xlsx", "speaker", "date")[0] == (2, ["Ines Calloway", DATES[0]])


def test_dates_are_read_as_people_write_them():
    known = dict.fromkeys(["March 4, 1861", "18610304", "4th of March 1861", "1861-03-04T10:00:00Z"], "1861-03-04")
    known |= {"c. 1850": "1850", "1850.0": "1850", "Mar. 1861": "1861-03", "36526": "2000-01-01", "1861-02-30": None}
    assert read_dates(known, "The dates", Options()) == known
    assert read_dates(["03/04/05"], "", Options(date_order="mdy", century=1950)) == {"03/04/05": "2005-03-04"}


@pytest.mark.parametrize(
    ("column", "way_out"),
    [(["03/04/1975"], "--date-order"), (["13/04/1975", "04/13/1975"], "mix"), (["4-Mar-61"], "--century")],
)
def test_ambiguous_dates_stop_the_ingest(project, tmp_path, column, way_out):
    (tmp_path / "t.csv").write_text("date,text\n" + "".join(f"{date},Words.\n" for date in column))
    with pytest.raises(WorkbenchError, match=way_out):
        project.ingest(SAMPLES / "speeches", tmp_path / "t.csv")
    assert project.dates() == []
