import pytest

from benchmarks.postgresql import SECRET
from tests.servers import execute
from workbench.errors import WorkbenchError
from workbench.store.foreign import write_table


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    return f"sqlite:///{tmp_path}/other.db" if request.param == "sqlite" else request.getfixturevalue("postgresql").url


def test_pairs_go_into_a_table_that_is_replaced_only_on_request(mined, sitac, url):
    mined.judge("Upper Tarsk", "Doru Bané", "accepted", note="it's 100% :so")
    assert sitac("export", "database", url).code == 0
    execute(url, 'CREATE VIEW chosen AS SELECT "old", "new", note, chains, new_forms FROM sitac_pairs')
    mined.judge("Velmora", "Ashkent", "accepted")
    assert "--force" in sitac("export", "database", url).err
    assert execute(url, "SELECT * FROM chosen") == [("Upper Tarsk", "Doru Bané", "it's 100% :so", 1, '["Doru Bané"]')]
    assert sitac("export", "database", url, "--force").code == 0
    assert len(execute(url, "SELECT * FROM chosen")) == 2


def test_a_failure_midway_leaves_the_table_as_it_was_and_shows_no_password(url):
    write_table(url, "kept", {"name": str}, [["mine"]], replace=False)
    with pytest.raises(WorkbenchError, match="was not written") as failure:
        write_table(url, "kept", {"other": str}, [["fits"], [object()]], replace=True)
    assert execute(url, "SELECT name FROM kept") == [("mine",)]
    assert SECRET not in str(failure.value)


def test_the_urls_schema_is_the_tables_unless_that_names_another(postgresql):
    execute(postgresql.url, "CREATE SCHEMA reports")
    url = f"{postgresql.url}?schema=reports"
    for name in ("names", "reports.names"):
        write_table(url, name, {"name": str}, [[name]], replace=True)
        assert execute(postgresql.url, "SELECT name FROM reports.names") == [(name,)]
    with pytest.raises(WorkbenchError, match="names the schema reports"):
        write_table(url, "public.names", {"name": str}, [], replace=True)


def test_a_workbenchs_own_table_is_never_replaced(project, db):
    with pytest.raises(WorkbenchError, match="own tables"):
        project.export_table(f"sqlite:///{db}", "Entries", replace=True)


@pytest.mark.parametrize(
    ("address", "table", "cause"),
    [
        ("names.db", "names", "no URL"),
        ("sqlite://", "names", "names no file"),
        ("sqlite:///{}/absent/names.db", "names", "unable to open"),
        ("sqlite:///{}/names.db", "my names", "no table name"),
    ],
)
def test_a_bad_target_says_why(project, tmp_path, address, table, cause):
    with pytest.raises(WorkbenchError, match=cause):
        project.export_table(address.format(tmp_path), table)
