import pytest

from tests.driving import workbench
from tests.test_passage_rules import settings, write
from workbench.project import Project


@pytest.fixture(scope="module")
def passages_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("passages")
    with Project(folder / "mined.db") as project:
        project.ingest(write(folder / "speeches"))
        project.mine("pairs", "passages")
    return folder / "mined.db"


@pytest.fixture
def ready(copy_of, passages_file):
    with copy_of(passages_file) as project:
        yield project


async def test_a_rule_leads_to_passages_keywords_classes_and_documents(ready):
    rule = ready.passage_rules()[0]
    passage = ready.rule_support(1)[0].passages[0]
    async with workbench(ready, (160, 48)) as ann:
        await ann.press("3")
        await ann.sees(rule.passages[0][0], f"{rule.count} documents", passage.text)
        await ann.press("enter", "enter")
        await ann.sees("Keywords", *passage.keywords, ready.similar_passages(passage.id)[0].document)
        await ann.press("enter")
        await ann.sees(f"┃ {passage.text}", "mined passages")
        await ann.press("escape", "down", "enter")
        await ann.sees(f"The tolerance class of {passage.keywords[0]}")
        await ann.press("escape", "escape", "escape", "r")
        await ann.sees("✗")
    assert ready.pruned_keys("passages") == [rule.key]


async def test_a_run_shows_its_histograms_and_a_rule_its_entropy(ready):
    async with workbench(ready, (160, 48)) as ann:
        await ann.press("3")
        for topic in ("keywords", "classes", "matches", "support"):
            await ann.enter(f"s{topic}")
            await ann.sees("frequency", "█", f"{ready.passage_histogram(topic)[0]['frequency']:,}")
            await ann.press("escape")
        await ann.enter("tzebra")
        await ann.sees("“zebra” is no term")
        await ann.press("escape", "e")
        await ann.sees("Sense entropy", "global")


async def test_evidence_shows_passages_from_two_eras(ready):
    ready.mine("passages", settings=settings("min_frequency=1", "min_words=4", "keywords=top"))
    ready.judge("Upper Tarsk", "Doru", "unsure")
    async with workbench(ready, (160, 48)) as ann:
        await ann.type("f", "left", "left", "enter", "enter")
        await ann.sees("two eras", "Both have:", "millet")
