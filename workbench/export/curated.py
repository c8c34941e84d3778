"""Exporting a view's pairs: which of them each format takes, and where it is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from workbench.errors import WorkbenchError
from workbench.export import skos
from workbench.export.files import opened
from workbench.export.listings import LISTINGS
from workbench.export.pairs import COLUMNS, exported, pair_table
from workbench.export.rows import WRITERS, encoding, write_rows
from workbench.export.solr import write_solr
from workbench.review import chains
from workbench.store import foreign, names, particulars
from workbench.store.database import Connection, Database
from workbench.store.pairs import Pair, View, check_choice

FORMATS = (*WRITERS, "solr", "skos")

Target = str | Path | IO[str]


@dataclass(frozen=True)
class Exported:
    count: int
    notes: Sequence[str] = ()
    """What was left out, and why."""


def to_file(database: Database, style: str, target: Target, view: View, *, replace: bool, base: str | None) -> Exported:
    check_choice("format", style, FORMATS)
    _check_ending(style, target)
    with opened(target, database, replace=replace, encoding=encoding(style)) as file, database.read() as connection:
        pairs, notes = exported(connection, view)
        if style in WRITERS:
            return Exported(write_rows(file, style, pair_table(connection, pairs)), notes)
        # A thesaurus has no column for the verdict: all that is in it is held to be true.
        true = [pair for pair in pairs if pair.status in ("accepted", "unreviewed")]
        if len(true) < len(pairs):
            notes.append(f"Left out as rejected, unsure or disputed: {len(pairs) - len(true):,}.")
        if style == "solr":
            written, more = write_solr(file, true, _forms(connection, true))
            return Exported(written, notes + more)
        entities = _entities_touched(connection, true)
        forms = _forms(connection, [*true, *(pair for entity in entities for pair in entity.pairs)])
        skos.write_skos(file, entities, true, forms, base or skos.BASE)
        return Exported(len(true), notes)


def to_table(database: Database, url: str, table: str, view: View, *, replace: bool) -> Exported:
    with database.read() as connection:
        pairs, notes = exported(connection, view)
        rows = list(pair_table(connection, pairs).rows)
    foreign.write_table(url, table, COLUMNS, rows, replace=replace)
    return Exported(len(rows), notes)


def listing_to_file(database: Database, name: str, style: str, target: Target, *, replace: bool) -> Exported:
    check_choice("table to export", name, list(LISTINGS))
    check_choice("format", style, list(WRITERS))
    _check_ending(style, target)
    with opened(target, database, replace=replace, encoding=encoding(style)) as file:
        return Exported(write_rows(file, style, LISTINGS[name].read(database)))


def _check_ending(style: str, target: Target) -> None:
    """Programs go by a file's name, and would refuse or misread another format under it."""
    ending = Path(target).suffix[1:].lower() if isinstance(target, str | Path) else ""
    if ending in WRITERS and ending != style:
        raise WorkbenchError(f"{target} is named like {ending}, but would hold {style}. Change the name or the format.")


def _entities_touched(connection: Connection, pairs: Sequence[Pair]) -> list[chains.Entity]:
    """Whole entities, so that a concept has the same id and preferred label in every view."""
    links = {(pair.old, pair.new): pair for pair in (*chains.accepted(connection), *pairs)}
    named = chains.by_name(pairs)
    return [e for e in chains.entities(connection, list(links.values())) if any(n.label in named for n in e.names)]


def _forms(connection: Connection, pairs: Sequence[Pair]) -> dict[str, list[str]]:
    return particulars.forms_by_label(connection, names.naming_index(connection), chains.by_name(pairs))
