import csv
import io
import re
import subprocess
import sys

import pytest
import typer

from workbench.cli import app
from workbench.cli.tables import table_lines


def test_listings_have_their_fixed_keys_in_every_format(sitac, mined):
    for command, keys in {
        ("documents",): {"name", "date", "passages"},
        ("runs",): {"id", "status"},
        ("pairs",): {"rank", "old", "new", "kind", "score", "importance", "status"},
        ("lookup", "Velmora"): {"term", "rank", "counterpart", "score"},
        ("explain", "Velmora", "Ashkent"): {"signal", "value", "reason"},
        ("weights",): {"signal", "weight"},
        ("settings",): {"setting", "default"},
        ("sql", "SELECT 1 AS one"): {"one"},
    }.items():
        (row,) = sitac(*command, "--limit", 1, "--format", "json").json
        (cells,) = csv.DictReader(io.StringIO(sitac(*command, "--limit", 1, "--format", "csv").out))
        assert keys <= row.keys() == cells.keys()
        assert keys <= set(sitac(*command, "--limit", 1).out.splitlines()[0].split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ingest", "nowhere"], "no such file"),
        (["mine"], "archive is empty"),
        (["lookup", "Velmora"], "No pairs have been mined"),
        (["accept", "Velmora", "Ashkent"], "archive is empty"),
        (["undo"], "nothing to undo"),
        (["mine", "everything"], "no part"),
        (["mine", "--set", "pairs.mots=1"], "mots"),
        (["mine", "--set", "pairs.most=-1"], "pairs.most"),
        (["pairs", "--sort", "colour"], "no sort"),
        (["runs", "--delete", "7"], "no run 7"),
        (["weights", "--set", "context=nan"], "must lie between"),
        (["sql", "SELECT * FROM nowhere"], "no such table"),
        (["pairs", "--db", "other.db"], "--db goes before the command"),
        (["edit", "Velmora", "Ashkent"], "Give an option"),
        (["export", "csv", "-o", "names.xlsx"], "named like xlsx"),
        ([], "needs a terminal"),
    ],
)
def test_a_mistake_gets_one_clear_line(sitac, project, arguments, cause):
    outcome = sitac(*arguments)
    (line,) = [line for line in outcome.err.splitlines() if not line.endswith("…")]
    assert (outcome.code, outcome.out, cause in line) == (1, "", True)


def test_a_single_period_is_refused(sitac, archive):
    sitac("ingest", archive / "1960")
    outcome = sitac("mine", "pairs")
    assert (outcome.code, "one period (1960)" in outcome.err) == (1, True)


def test_an_unknown_term_fails_a_lookup_only_when_all_are_unknown(sitac, mined):
    some = sitac("lookup", "Velmorra", "mankind", "--limit", 1, "--format", "json")
    assert [row["counterpart"] for row in some.json] == ["humankind"]
    assert "Did you mean “Velmora”" in some.err
    assert sitac("lookup", "Velmorra").code == 1


def test_verdicts_and_undo_from_the_command_line(sitac, mined):
    def statuses():
        return [
            sitac("pairs", "--status", s, "--format", "json").json[:1] != [] for s in ("accepted", "rejected", "unsure")
        ]

    sitac("accept", "Velmora", "Ashkent")
    sitac("reject", "Orlandia", "peace")
    sitac("unsure", "mankind", "humankind")
    assert statuses() == [True, True, True]
    sitac("undo")
    sitac("undo")
    assert statuses() == [True, False, False]
    sitac("redo")
    assert statuses() == [True, True, False]
    assert len(sitac("history", "--format", "json").json) == 6


def test_a_name_that_the_archive_lacks_is_accepted_only_on_request(sitac, mined):
    assert "--as-typed" in sitac("accept", "Ashkent", "New Ashkent").err
    assert sitac("accept", "Ashkent", "New Ashkent", "--as-typed").code == 0
    assert sitac("edit", "Ashkent", "New Ashkent", "--importance", "1").code == 0
    assert [(p["new"], p["importance"]) for p in sitac("pairs", "--status", "accepted", "-f", "json").json] == [
        ("New Ashkent", 1)
    ]


def test_users_text_stays_text_on_a_terminal_and_in_a_spreadsheet(sitac, mined):
    hostile = "=cmd|\x1b[2J\x9b[/b]"
    assert "\x1b" not in sitac("accept", hostile, "Ashkent", "--as-typed").err
    accepted = ("pairs", "--status", "accepted")
    assert not {"\x1b", "\x9b"} & set(sitac(*accepted).out + sitac(*accepted, "--format", "json").out)
    assert sitac(*accepted, "--format", "json").json[0]["old"] == hostile
    assert next(csv.DictReader(io.StringIO(sitac(*accepted, "--format", "csv").out)))["old"] == f"'{hostile}"


def test_help_imports_nothing_heavy():
    script = "import sys, workbench.cli; print(*{'numpy', 'sqlalchemy', 'textual', 'numba'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"


def test_help_lists_every_command_under_a_topic(sitac):
    listed = re.findall(r"^  ([a-z]+)  ", sitac("--help").out, re.MULTILINE)
    assert listed[:3] == ["demo", "ingest", "mine"]
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)


def test_a_table_wraps_to_fit_a_terminal_and_loses_no_word():
    rows = [{"old": "International Bank for Reconstruction and Development", "handed_over": "1969-01-01", "rank": 7}]
    assert list(table_lines(rows, list(rows[0]), 40)) == [
        "old                     when        rank",
        "International Bank for  1969-01-01     7",
        "Reconstruction and",
        "Development",
    ]
    assert len(list(table_lines(rows, list(rows[0])))) == 2


def test_a_person_is_told_of_a_database_that_is_new_by_surprise(sitac, tmp_path):
    assert "new, empty database" in sitac("--db", tmp_path / "typo.db", "pairs").err
    assert "new, empty database" not in sitac("--db", tmp_path / "typo.db", "pairs").err
    copying = sitac("--db", tmp_path / "slip.db", "copy", tmp_path / "backup.db")
    assert (copying.code, "There is no" in copying.err, (tmp_path / "backup.db").exists()) == (1, True, False)


@pytest.mark.parametrize("before", [[], ["copy", "old.db"], ["ingest"]])
@pytest.mark.parametrize("url", ["postgresql://ann:tiger@lily@host/db", "postgresql://host/db?password=tiger"])
def test_a_url_in_the_wrong_place_is_quoted_without_its_password(sitac, before, url):
    outcome = sitac(*before, url)
    assert outcome.code and "host/db" in outcome.err and "tiger" not in outcome.err and "lily" not in outcome.err


def test_a_mistyped_url_is_not_quoted_as_a_missing_file(sitac, tmp_path):
    outcome = sitac("--db", "ann:tiger@host/db", "copy", tmp_path / "backup.db")
    assert (outcome.code, "no URL of a known database" in outcome.err, "tiger" in outcome.err) == (1, True, False)


def test_data_is_utf8_in_any_locale_and_an_undecodable_argument_is_named(sitac, mined, db):
    mined.judge("Upper Tarsk", "Doru Bané", "accepted")
    command = [sys.executable, "-m", "workbench", "--db", db, "entities"]
    assert "Doru Bané".encode() in subprocess.check_output(command, env={"PYTHONIOENCODING": "ascii"})
    outcome = sitac("search", "C\udcf4te")
    assert (outcome.code, "not text in this terminal's encoding" in outcome.err) == (1, True)
