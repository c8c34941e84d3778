import re
import shutil
from pathlib import Path

import pytest
import typer

from workbench.cli import app
from workbench.project import Project
from workbench.settings import read_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(group, path="sitac"):
    for name, command in group.commands.items():
        yield from commands(command, f"{path} {name}") if hasattr(command, "commands") else [f"{path} {name}"]


def test_every_command_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in commands(typer.main.get_command(app)) if name not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_page_runs_and_names_real_methods(archive, tmp_path, monkeypatch):
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    shutil.copytree(archive, tmp_path / "speeches")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "Doru Bané" in Path("pairs.csv").read_text("utf-8")
    named = re.findall(r"`(\w+)`", "".join(line for line in page.splitlines() if line.startswith("|")))
    assert [name for name in named if not hasattr(Project, name)] == []


def test_the_example_queries_run(mined):
    mined.judge("Velmora", "Ashkent", "accepted")
    queries = re.findall(r'sitac sql "(.*)"', "".join(page.read_text("utf-8") for page in PAGES))
    assert len(queries) >= 5
    assert all(mined.sql(query)[1] for query in queries)


def test_every_table_is_described(project):
    page = (ROOT / "docs" / "database.md").read_text("utf-8")
    tables = [name for (name,) in project.sql("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")[1]]
    theirs = ("sqlite_", "alembic_")
    left = [
        n
        for n in tables
        if f"`{n}`" not in page and f"`…_{n.rpartition('_')[2]}`" not in page and not n.startswith(theirs)
    ]
    assert left == []


def test_the_sample_settings_are_read_and_options_override_them():
    settings = read_settings(ROOT / "samples" / "settings.toml", ["pairs.most=7"])
    assert (settings.index.period, settings.pairs.lexicon, settings.pairs.most) == ("decade", False, 7)
