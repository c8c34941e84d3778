import csv
import io
import json
import shutil
import subprocess
import zipfile
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rdflib import DCTERMS, RDF, SKOS, Graph, URIRef

from workbench.errors import WorkbenchError
from workbench.project import Project, View

AWKWARD = [
    "#MeToo",
    "Korea, Republic of",
    "a => b",
    "back\\slash\\",
    'the "Rock"',
    "=1+1",
    "'t Zandt",
    "<r>x & y</r>",
    "Côte d’Ivoire 中国 😀",
    "007",
]
PARTS = ("sharedStrings", "worksheets/sheet1")
JARS = [
    jar
    for part in ("core", "analyzers-common", "queryparser")
    for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")
]


def accept(project, old, new, **changes):
    project.judge(old, new, "accepted", as_typed=True, **changes)


@pytest.fixture
def awkward(project):
    for old, new in pairwise(AWKWARD):
        accept(project, old, new)
    return project


def text(project, style, *view, **options):
    stream = io.StringIO()
    project.export(style, stream, *view, **options)
    return stream.getvalue()


def objects(project, *view):
    return [json.loads(line) for line in text(project, "jsonl", *view).splitlines()]


def test_a_row_has_the_entity_the_forms_the_scores_and_a_quotation(mined):
    mined.judge("Upper Tarsk", "Doru Bané", "accepted", note="line\nbreak\u2028here", importance=2)
    [row] = objects(mined)
    pair = mined.pair("Upper Tarsk", "Doru Bané")
    assert (row["entity"], row["score"]) == (mined.entities()[0].id, pair.score)
    assert (row["note"], row["importance"], row["reviewer"]) == ("line\nbreak\u2028here", 2, "ann")
    assert row["quote"] == "The former Upper Tarsk, now Doru Bané, greets you."
    assert (row["quote_document"], row["handed_over"]) == ("1970/UPT_11_1970.txt", "1970")
    assert row["new_forms"] == ["Doru Bané"] and row["signals"]["link"] > 0


def test_any_view_is_exported_without_its_disputed_pairs(mined, db):
    mined.judge("Velmora", "Ashkent", "accepted")
    with Project(db, reviewer="bob") as other:
        other.judge("Velmora", "Ashkent", "rejected")
    view = View(sort="new")
    expected = [(pair.old, pair.new) for pair in mined.pairs(view) if pair.status != "disputed"]
    assert [(row["old"], row["new"]) for row in objects(mined, view)] == expected != []
    exported = mined.export("csv", io.StringIO())
    assert exported.count == 0 and "disputed: 1" in exported.notes[0]


def test_csv_goes_to_standard_output_with_formulas_disarmed(awkward, sitac):
    rows = list(csv.DictReader(io.StringIO(sitac("export", "csv").out)))
    assert {row["old"]: row["new"] for row in rows}["'=1+1"] == "''t Zandt"


def test_a_workbook_holds_names_as_text_and_no_formula(awkward, tmp_path):
    awkward.export("xlsx", tmp_path / "pairs.xlsx")
    with zipfile.ZipFile(tmp_path / "pairs.xlsx") as book:
        strings, sheet = (ElementTree.fromstring(book.read(f"xl/{part}.xml")) for part in PARTS)
    assert set(AWKWARD) <= {"".join(item.itertext()) for item in strings}
    assert not sheet.findall(".//{*}f") and len(sheet.findall(".//{*}row")) == len(AWKWARD)


@pytest.mark.parametrize("style", ["csv", "xlsx", "jsonl", "solr", "skos", "log"])
def test_a_file_is_replaced_only_on_request(sitac, tmp_path, style):
    file = tmp_path / "kept"
    file.write_text("mine")
    assert "--force" in sitac("export", style, "-o", file).err
    assert file.read_text() == "mine"
    assert sitac("export", style, "-o", file, "--force").code == 0
    assert file.read_bytes() != b"mine"


def test_a_failed_export_leaves_the_old_file(project, tmp_path):
    (file := tmp_path / "names.ttl").write_text("mine")
    with pytest.raises(WorkbenchError, match="no IRI"):
        project.export("skos", file, replace=True, base="no iri")
    assert file.read_text() == "mine" and not list(tmp_path.glob("*.part"))


def test_synonyms_resolve_chains_and_say_what_they_leave_out(project, tmp_path):
    accept(project, "EEC", "EC")
    accept(project, "EC", "EU")
    accept(project, "Europe", "EU", chains=False)
    accept(project, "Union", "United States", valid_to="1870")
    accept(project, "Annan", "Ban", kind="succession")
    project.judge("EU", "NATO", "rejected", as_typed=True)
    exported = project.export("solr", tmp_path / "synonyms.txt", View())
    lines = (tmp_path / "synonyms.txt").read_bytes().decode().splitlines()
    assert [line for line in lines if line[0] != "#"] == ["EC, EEC, EU", "EU, Europe"]
    assert exported.count == 3 and "Left out, as this format has no dates: Union → United States." in exported.notes


@pytest.mark.skipif(len(JARS) < 3 or not shutil.which("javac"), reason="needs a JDK and Debian's liblucene8-java")
def test_lucene_reads_the_synonyms_and_the_queries(awkward, tmp_path):
    accept(awkward, "???", "Nameless")
    accept(awkward, 'U"nion\\', "United States", valid_to="1870", importance=2)
    files = [tmp_path / name for name in ("synonyms", "names", "queries")]
    awkward.export("solr", files[0])
    files[1].write_text("\n".join(AWKWARD), "utf-8")
    files[2].write_text("\n".join(awkward.translate(query).lucene() for query in ("007", "NOT United States")), "utf-8")
    command = ["java", "-Dfile.encoding=UTF-8", "-XX:TieredStopAtLevel=1", "-cp", ":".join(map(str, JARS))]
    ended = subprocess.run([*command, Path(__file__).with_name("LuceneReader.java"), *files], capture_output=True)
    assert ended.returncode == 0, ended.stderr.decode()
    *synonyms, chain, bounded = ended.stdout.decode().splitlines()
    assert [sorted(line.split("\t")) for line in synonyms] == [sorted(AWKWARD)] * len(AWKWARD)
    assert all(f"text:{name}" in chain for name in AWKWARD)
    assert bounded == '+text:NOT +(text:United States (+(text:U"nion\\)^0.8 +date:[* TO 1870-12-31T23:59:59Z]))'


def test_rdflib_reads_the_thesaurus(awkward):
    accept(awkward, "007", "M <b>", kind="succession", note='a\n"""note\\\x07')
    accept(awkward, "007", "Bond", chains=False)
    graph = Graph().parse(data=text(awkward, "skos", base="https://example.org/names"), format="turtle")
    entity = URIRef(f"https://example.org/names/{awkward.entities()[0].id}")

    def said(subject, predicate):
        return sorted(map(str, graph.objects(subject, predicate)))

    assert (said(entity, SKOS.prefLabel), said(entity, SKOS.altLabel)) == (["007"], sorted(AWKWARD[:-1]))
    assert said(graph.value(entity, DCTERMS.isReplacedBy), SKOS.prefLabel) == ["M <b>"]
    assert said(graph.value(entity, SKOS.closeMatch), SKOS.prefLabel) == ["Bond"]
    assert said(entity, SKOS.editorialNote) == ['a\n"""note\\\x07']
    assert [len(said(concept, SKOS.prefLabel)) for concept in graph.subjects(RDF.type, SKOS.Concept)] == [1, 1, 1]


def test_a_view_of_part_of_an_entity_gives_the_same_concept(awkward):
    assert text(awkward, "skos", View(text="korea")) == text(awkward, "skos")


def test_the_log_has_rejections_and_undone_steps(project, sitac):
    project.judge("A", "B", "rejected", as_typed=True)
    accept(project, "A", "C")
    project.undo()
    rows = [json.loads(line) for line in sitac("export", "log", "--format", "jsonl").out.splitlines()]
    assert [(row["content"], row["undone"], row["undoes"]) for row in rows if row["attribute"] != "kind"] == [
        ("rejected", False, None),
        ("accepted", True, None),
        (None, False, 2),
    ]
