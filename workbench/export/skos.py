"""A SKOS concept scheme in Turtle, with one concept for each entity."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import IO

from workbench.errors import WorkbenchError
from workbench.review.chains import Entity, exact_id, joins
from workbench.review.years import Name, span_text
from workbench.store.pairs import SAME_THING, Pair

BASE = "urn:sitac:"


def write_skos(
    file: IO[str], entities: Sequence[Entity], pairs: Sequence[Pair], forms: Mapping[str, Sequence[str]], base: str
) -> None:
    """Of the pairs, those that join no entity become relations: `skos:closeMatch` is the one that does not chain."""
    if not re.fullmatch(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*', base):
        raise WorkbenchError(f"“{base}” is no IRI. Write the base as in https://example.org/names/.")
    base += "/" * (base[-1] not in "/#:")
    relations = [pair for pair in pairs if not joins(pair)]
    ids = {name.label: entity.id for entity in entities for name in entity.names}
    loners = sorted({name for pair in relations for name in (pair.old, pair.new)} - set(ids))
    ids |= {label: exact_id(label) for label in loners}
    every = [*entities, *(Entity(ids[label], Name(label, ()), (), ()) for label in loners)]
    said = {entity.id: _statements(entity, forms) for entity in every}
    for pair in relations:
        if ids[pair.old] != ids[pair.new]:
            relation = "skos:closeMatch" if pair.kind in SAME_THING else "dcterms:isReplacedBy"
            said[ids[pair.old]].append(f"{relation} :{ids[pair.new]}")
            said[ids[pair.old]] += _remarks(pair)

    file.write(
        f"@prefix : <{base}> .\n"
        "@prefix dcterms: <http://purl.org/dc/terms/> .\n"
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n\n"
        ":scheme a skos:ConceptScheme .\n"
    )
    for entity_id, statements in said.items():
        file.write(" ;\n    ".join([f"\n:{entity_id} a skos:Concept", *dict.fromkeys(statements)]) + " .\n")


def _statements(entity: Entity, forms: Mapping[str, Sequence[str]]) -> list[str]:
    labels = [name.label for name in entity.names]
    # SKOS wants the three kinds of label disjoint.
    hidden = [form for label in labels for form in forms[label] if form not in labels]
    return [
        "skos:inScheme :scheme",
        f"skos:prefLabel {_literal(labels[0])}",
        *(f"skos:altLabel {_literal(label)}" for label in labels[1:]),
        *(f"skos:hiddenLabel {_literal(form)}" for form in hidden),
        *(f"skos:historyNote {_literal(f'{name.label}: {name.years}')}" for name in entity.names if name.years),
        *(remark for pair in entity.pairs for remark in _remarks(pair)),
    ]


def _remarks(pair: Pair) -> list[str]:
    dates = span_text((pair.valid_from, pair.valid_to))
    scope = [f"skos:scopeNote {_literal(f'{pair.old} means {pair.new} only {dates}')}"] if dates else []
    return scope + ([f"skos:editorialNote {_literal(pair.note)}"] if pair.note else [])


def _literal(text: str) -> str:
    """Every JSON string is a Turtle string."""
    return json.dumps(text, ensure_ascii=False) + "@en"
