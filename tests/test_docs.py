import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import typer

from tests.archives import speech
from workbench.cli import app, main
from workbench.project import Project
from workbench.settings import read_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "".join(page.read_text("utf-8") for page in PAGES)
SITAC = typer.main.get_command(app)

# The names that the manual's examples use, put in place of the invented archive's.
STAND_INS = {
    "LKA": ("VEL", {"Velmora": "Ceylon", "Ashkent": "Sri Lanka", "help": "aid"}),
    "BFA": ("UPT", {"Upper Tarsk": "Upper Volta", "Doru Bané": "Burkina Faso"}),
    "HTI": ("VEL", {"Velmora": "Hayti", "Ashkent": "Haiti", "copper": "sugar"}),
    "MID": ("UPT", {"Upper Tarsk": "Near East", "Doru Bané": "Middle East", "cattle": "oil"}),
    "RUS": ("UPT", {"Upper Tarsk": "Russia", "Doru Bané": "Soviet Union", "millet": "wheat"}),
    "CUB": ("QUI", {"Quisland": "Cuba"}),
}


def commands(group, path="sitac"):
    for name, command in group.commands.items():
        named = f"{path} {name}"
        yield from commands(command, named) if hasattr(command, "commands") else [(named, command)]


def options(command):
    return {name for each in command.params for name in (*each.opts, *each.secondary_opts) if name[0] == "-"}


def scripts(page):
    """The lines of each fenced block that are for a shell and concern `sitac`. The walk-through is one script."""
    blocks = re.findall(r"^```\w*\n(.*?)^```", page.read_text("utf-8").replace("\\\n", ""), re.DOTALL | re.MULTILINE)
    blocks = ["".join(blocks)] if page.stem == "walkthrough" else blocks
    found = [re.findall(r"^(?:\$ )?((?:sitac\b(?!-)|export SITAC_).*)", block, re.MULTILINE) for block in blocks]
    return [pytest.param(lines, id=f"{page.stem}-{at}") for at, lines in enumerate(filter(None, found), 1)]


def resolved(words):
    """The command that the words after `sitac` name, and the words among them that it does not know."""
    command, unknown, rest = SITAC, [], iter(words)
    for word in rest:
        is_group, option = hasattr(command, "commands"), word.strip("[]").partition("=")[0]
        if re.match(r"--?[a-z]", option):
            unknown += [option] * (option not in {*options(command), "--help", "-h"})
            if is_group and word == option:
                next(rest, None)
        elif is_group and word in command.commands:
            command = command.commands[word]
        elif is_group and word.islower():
            unknown.append(word)
    return command, unknown


def can_run(words):
    """Not the workbench, which needs a terminal; not a synopsis; and nothing that needs a server or a cluster."""
    is_synopsis = any(re.fullmatch(r"\[.*|[A-Z]{3,}(\.\.\.|\.csv)?|…", word) for word in words)
    needs_server = any(re.search(r"://|:\d{4}\b", word) for word in words)
    return resolved(words)[0] is not SITAC and not is_synopsis and not needs_server


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A folder with all that the examples name: a mined archive, which also stands in for the demo, and files."""
    folder = tmp_path_factory.mktemp("desk")
    (folder / "speeches").mkdir()
    for year in (1790, 1800, 1810, *range(1960, 1990, 2)):
        for source, (model, names) in STAND_INS.items():
            # Were the commonplaces in every speech, rules of any length would be too many.
            own = "\n\n".join(speech(model, year).split("\n\n")[: None if source == "CUB" else 3])
            text = re.sub("|".join(names), lambda found, names=names: names[found[0]], own)
            (folder / "speeches" / f"{source}_{year}.txt").write_text(text, "utf-8")
    shutil.copytree(folder / "speeches", folder / "sotu" / "data" / "speeches")
    (folder / "sotu" / "__init__.py").touch()
    shutil.copytree(ROOT / "samples", folder / "samples")
    (folder / "terms.csv").write_text("harbour,port\n")
    with Project(folder / "sitac.db") as project:
        project.ingest(folder / "speeches")
        project.mine("pairs")
        for verdict, pairs in (("accepted", project.pairs(limit=5)), ("rejected", project.pairs(offset=50, limit=5))):
            project.curate(pairs, verdict)
    return folder


@pytest.mark.parametrize("lines", [script for page in PAGES for script in scripts(page)])
def test_the_examples_run(lines, desk, tmp_path, monkeypatch, capsys):
    shutil.copytree(desk, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sotu", raising=False)
    monkeypatch.delenv("SITAC_DB", raising=False)
    for line in lines:
        program, *words = shlex.split(line, comments=True)
        if program == "export":
            if "://" not in line:
                monkeypatch.setenv(*words[0].split("=", 1))
            continue
        assert resolved(words)[1] == [], line
        if can_run(words):
            monkeypatch.setattr(sys, "argv", [program, *words])
            with pytest.raises(SystemExit) as ended:
                main()
            assert not ended.value.code, f"{line}\n{capsys.readouterr().err}"


def test_commands_in_running_text_exist_with_their_options():
    quoted = re.findall(r"(?<!`)`sitac ([^`\n]+)`", MANUAL)
    assert len(quoted) > 50
    assert {line: unknown for line in quoted if (unknown := resolved(line.split())[1])} == {}


def test_every_command_is_in_the_manual():
    assert [name for name, _ in commands(SITAC) if name not in MANUAL] == []


def test_every_option_is_in_the_manual():
    named = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", MANUAL))
    every = [(name, each) for name, command in [("sitac", SITAC), *commands(SITAC)] for each in command.params]
    spelt = [(name, {*each.opts, *each.secondary_opts}) for name, each in every if each.opts[0][0] == "-"]
    assert [f"{name} {min(spellings)}" for name, spellings in spelt if not spellings & named] == []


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
    queries = re.findall(r'sitac sql "(.*)"', MANUAL)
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
