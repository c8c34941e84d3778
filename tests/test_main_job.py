import csv
import io
import shutil

import pytest

from workbench.project import Project


@pytest.mark.engines
def test_an_archive_goes_in_and_a_curated_table_comes_out(sitac, archive):
    assert sitac("ingest", archive).code == 0
    assert sitac("mine", "pairs").code == 0
    top = sitac("pairs", "--limit", 3, "--format", "json").json
    assert {(pair["old"], pair["new"], pair["kind"]) for pair in top} == {
        ("Velmora", "Ashkent", "rename"),
        ("Upper Tarsk", "Doru Bané", "rename"),
        ("mankind", "humankind", "wording"),
    }

    assert sitac("accept", "upper tarsk", "doru bane").code == 0
    assert sitac("reject", "Velmora", "Orlandia").code == 0
    assert sitac("mine", "pairs", "--period", "5y").code == 0
    rows = list(csv.DictReader(io.StringIO(sitac("export", "csv").out)))
    assert [(row["old"], row["new"], row["handed_over"]) for row in rows] == [("Upper Tarsk", "Doru Bané", "1970")]


@pytest.mark.engines("sqlite")
def test_the_demo_keeps_to_a_database_of_its_own_and_prints_pairs(sitac, db, archive, tmp_path, monkeypatch):
    shutil.copytree(archive, tmp_path / "sotu" / "data" / "speeches")
    (tmp_path / "sotu" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert "Doru Bané" in sitac("demo").out
    assert "Doru Bané" in sitac("demo").out
    with Project("sitac-demo.db") as demo:
        assert [run["part"] for run in demo.runs()] == ["passages", "rules", "pairs"]
    assert not db.exists()
