import gzip
import io
import shutil
import tarfile
import textwrap
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.archive import files, limits
from workbench.archive.names import guessed
from workbench.archive.paragraphs import paragraphs
from workbench.errors import WorkbenchError
from workbench.language.tokens import PASSAGE_END, encode, token_spans, tokens
from workbench.project import Project

PROSE = [f"The {thing} of the country was discussed at length by the members. " * 4 + "So it ends." for thing in "abc"]


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def outcomes(account):
    return {note.name: note.outcome for note in account.notes}


def labels(project):
    return [(row["name"], row["date"], row["source"]) for row in project.documents()]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(PROSE),
        "\n".join(PROSE),
        "\n".join(textwrap.fill(paragraph, 75) for paragraph in PROSE),
        "\n\n".join(textwrap.fill(paragraph, 50) for paragraph in PROSE).replace("\n", "\r\n\r\n"),
        "\n\n".join(PROSE).replace("country", "coun-\ntry").replace("members", "mem\xadbers").replace("\n\n", "\n\f\n"),
    ],
)
def test_every_layout_gives_the_same_paragraphs(text):
    assert paragraphs(text) == PROSE


def test_text_without_breaks_is_cut_between_sentences():
    cut = paragraphs(whole := " ".join(PROSE * 6))
    assert len(cut) > 4 and " ".join(cut) == whole and all(part.endswith(".") for part in cut)


@pytest.mark.parametrize("no_end", ["Gen. Orr", "(No. 5)", "U.S. Navy", "why?” she"])
def test_a_cut_passes_over_a_stop_that_ends_no_sentence(no_end):
    first, second = f"Then{' ships' * 130} {no_end} sailed.", f"Then{' ships' * 130} sank."
    assert paragraphs(f"{first} {second}") == [first, second]


def test_a_compound_keeps_its_hyphen():
    assert paragraphs("War with Austria-\nHungary came in-\nto view.") == ["War with Austria-Hungary came into view."]


@given(st.text("aUS.'’s-‐1, \n\t\xa0é&Mr", max_size=60))
def test_spans_agree_with_the_stored_tokens(text):
    passages = paragraphs(text)
    words, [numbers] = encode([passages])
    assert [words[n] for n in numbers] == [word for passage in passages for word in (*tokens(passage), PASSAGE_END)]
    assert sum(len(token_spans(passage)) + 1 for passage in passages) == len(numbers)


@pytest.mark.parametrize(
    ("names", "dates"),
    [
        (["1990/a.txt", "1991/b.txt"], ["1990", "1991"]),
        (["x18610304.txt.gz", "y18650304.txt.gz"], ["1861-03-04", "1865-03-04"]),
        (["4 March 1861.txt"], ["1861-03-04"]),
        (["03-04-1975.txt", "25-04-1975.txt"], ["1975-04-03", "1975-04-25"]),
        (["03-04-1975.txt", "05-04-1976.txt"], ["1975", "1976"]),
        (["12", "1987", "5230", "14826"], [None] * 4),
        (["speech_1950.txt", "speech_1951.txt", "speech_2.txt"], ["1950", "1951", None]),
        (["1066-10-14.txt", "2019-01-01.txt"], ["1066-10-14", "2019-01-01"]),
    ],
)
def test_names_are_dated_by_what_they_share(names, dates):
    found = guessed({"/archive/": names})
    assert [found["/archive/", name].date for name in names] == dates


def test_years_that_turn_out_to_be_serial_numbers_are_reported(project, tmp_path):
    (folder := tmp_path / "scans").mkdir()
    for number, dates in ((1987, ["1987"]), (5230, [None, None])):
        (folder / f"scan_{number}.txt").write_text(f"Page {number}.")
        account = project.ingest(folder)
        assert [document["date"] for document in project.documents()] == dates
    assert "scan_1987.txt no longer give a date" in account.warnings[0]


def test_every_file_is_accounted_for(sitac, tmp_path):
    contents = {"1990.txt": "Good.", "a/1990.txt": "Good.", "._x": "x", "e.txt": " ", "p.pdf": "x", "b.zip": "x"}
    assert sitac("ingest", write(tmp_path / "in", contents | {"u.txt": "Undated."})).code == 0
    assert {row["name"]: row["outcome"] for row in sitac("account", "-f", "json").json} == {
        **{"1990.txt": "added", "a/1990.txt": "duplicate", "._x": "ignored", "e.txt": "empty"},
        **{"p.pdf": "unsupported", "b.zip": "failed", "u.txt": "added"},
    }
    assert [row["name"] for row in sitac("account", "undated", "-f", "json").json] == ["u.txt"]


@pytest.mark.parametrize("name", ["absent", "in", "in/p.pdf"])
def test_a_path_with_nothing_readable_is_one_line(sitac, tmp_path, name):
    write(tmp_path / "in", {"p.pdf": "x"})
    ended = sitac("ingest", tmp_path / name)
    assert ended.code == 1 and len([line for line in ended.err.splitlines() if not line.endswith("…")]) == 1


def test_a_dry_run_shows_dates_and_stores_nothing(sitac, tmp_path):
    rows = sitac("ingest", write(tmp_path / "in", {"1990.txt": "One."}), "--dry-run", "-f", "json").json
    assert [row["date"] for row in rows] == ["1990"] and sitac("documents", "-f", "json").json == []


@pytest.mark.engines
def test_steps_give_the_same_archive_as_once(project, tmp_path, archive):
    for year in sorted(archive.iterdir(), reverse=True):
        project.ingest(year)
    with Project(tmp_path / "once.db") as once:
        once.ingest(archive)
        assert [label[1:] for label in labels(project)] == [label[1:] for label in labels(once)]
        assert project.ingest(archive).counts()["unchanged"] == 150
        assert labels(project) == labels(once) and labels(once)[0] == ("1960/NRV_01_1960.txt", "1960", "NRV")


@pytest.mark.engines
def test_edits_are_followed_through_a_move_and_a_copy_adds_nothing(project, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "SETTLED_SECONDS", -1)
    first = write(tmp_path / "a", {f"{year}.txt": f"In {year}." for year in (1990, 1991, 1992)})
    project.ingest(first)
    assert project.ingest(shutil.copytree(first, tmp_path / "copy")).counts()["duplicate"] == 3
    moved = write(first.rename(tmp_path / "b"), {"1990.txt": "Corrected."})
    assert list(outcomes(project.ingest(moved)).values()) == ["updated", "unchanged", "unchanged"]
    write(moved, {"1991.txt": "Corrected as well.", "1992.txt": ""})
    assert list(outcomes(project.ingest(moved, prune=True)).values()) == ["unchanged", "updated", "empty"]
    (moved / "1990.txt").unlink()
    assert outcomes(project.ingest(moved))["1990.txt"] == "missing" and len(project.dates()) == 3
    project.ingest(moved, prune=True)
    assert sorted(project.dates()) == ["1991", "1992"]


def test_two_folders_each_keep_their_own_1990(project, tmp_path):
    for name in "ab":
        project.ingest(write(tmp_path / name, {"1990.txt": f"From {name}.", "notes.txt": "Shared."}))
        shutil.rmtree(tmp_path / name)
    assert project.dates().count("1990") == 2


def test_a_new_export_under_an_old_name_replaces_nothing(project, tmp_path):
    for rows in ("1990,One.\n1990,Two.\n", "1990,Three.\n1990,One.\n"):
        project.ingest(write(tmp_path, {"t.csv": "date,text\n" + rows}) / "t.csv")
    assert len(project.dates()) == 3


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz"])
def test_a_cut_tar_stores_nothing(project, tmp_path, archive, mode):
    with tarfile.open(packed := tmp_path / "a.tar", mode) as tar:
        tar.add(archive, "speeches")
    write(tmp_path, {"cut.tar": packed.read_bytes()[: packed.stat().st_size // 1024 * 512]})
    with pytest.raises(WorkbenchError, match="damaged"):
        project.ingest(tmp_path / "cut.tar")
    assert project.dates() == [] and project.ingest(packed).counts()["added"] == 150


def test_packing_is_followed_up_to_its_limits(project, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_ALLOWANCE", 10_000)
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as inner:
        inner.writestr("1990.txt.gz", gzip.compress(b"Packed twice."))
    deep = b"Deep."
    for _ in range(7):
        deep = gzip.compress(deep)
    contents = {"a.zip": zipped.getvalue(), "big.txt.gz": gzip.compress(bytes(10**7)), "d" + ".gz" * 7: deep}
    reasons = [note.reason for note in project.ingest(write(tmp_path / "in", contents)).notes]
    assert labels(project) == [("a.zip/1990.txt.gz", "1990", None)]
    assert "unpacks to more" in reasons[1] and "deep" in reasons[2]


@pytest.mark.engines
def test_patterns_and_dates_by_hand_outlast_later_ingests(sitac, project, tmp_path):
    folder = write(tmp_path / "in", {"FRA+1990.txt": "One.", "PER+1991.txt": "Two."})
    assert "only 2 periods" in sitac("ingest", folder, "--pattern", "{country}+{year}").err
    assert sitac("redate", "March 4, 1861", "FRA*").code == 0
    project.ingest(folder)
    assert labels(project) == [("FRA+1990.txt", "1861-03-04", "FRA"), ("PER+1991.txt", "1991", "PER")]
    assert sitac("remove", "PER+1991.txt", "unknown").code == 1
    assert sitac("remove", "PER+1991.txt").code == 0 and project.dates() == ["1861-03-04"]
