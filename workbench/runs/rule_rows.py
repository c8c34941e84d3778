"""From a run's matrices and rules to its rows, in which items have names."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from workbench.archive.documents import digest
from workbench.arrays import Ints
from workbench.language.folding import fold
from workbench.language.index import Index
from workbench.mining.strongest import entry_rows
from workbench.mining.support import Found
from workbench.settings.rules import RuleSettings
from workbench.store import bulk
from workbench.store.database import Database
from workbench.store.tables import rules as tables
from workbench.store.transactions import document_names

LONGEST_LINE = 1000


def rule_key(antecedent: list[str], consequent: list[str]) -> str:
    """A rule by the names of its items. One too long for a column ends in a digest of the whole."""
    key = " => ".join(" + ".join(sorted(side)) for side in (antecedent, consequent))
    return key if len(key) <= LONGEST_LINE else f"{key[: LONGEST_LINE - 33]}…{digest(key.encode())}"


@dataclass(frozen=True)
class Items:
    """The columns of the transactions that hold anything. An item's id is its position here."""

    index: Index
    numbers: Ints
    spans: list[tuple[str, str]] | None = None
    """The periods, if an item is a concept in a period."""

    @cached_property
    def concepts(self) -> Ints:
        return self.numbers // len(self.spans) if self.spans else self.numbers

    @cached_property
    def labels(self) -> list[str]:
        return [self.index.concepts[concept].label for concept in self.concepts.tolist()]

    @cached_property
    def periods(self) -> list[tuple[str, str]]:
        return [self.spans[number % len(self.spans)] for number in self.numbers.tolist()] if self.spans else []

    @cached_property
    def names(self) -> list[str]:
        """Such as `harbour@1958-1970`."""
        if not self.spans:
            return self.labels
        return [f"{label}@{_span(*period)}" for label, period in zip(self.labels, self.periods, strict=True)]


@dataclass(frozen=True)
class RuleRows:
    database: Database
    run_id: int
    items: Items

    def _load(self, table: tables.Table, **columns: object) -> None:
        bulk.load(self.database, table, {"run_id": self.run_id, **columns})

    def documents(self, index: Index, documents: Ints, held: csr_array) -> None:
        """The documents, and their Concept Transactions."""
        ids = index.corpus.document_ids[documents].tolist()
        with self.database.read() as connection:
            known = document_names(connection)
        names = [known.get(document_id, "(removed)") for document_id in ids]
        self._load(tables.rule_documents, id=range(len(ids)), document_id=ids, name=names)
        self.transactions(tables.concept_transactions, held[:, self.items.numbers])

    def queries(self, texts: list[str]) -> None:
        self._load(tables.rule_queries, id=range(len(texts)), name=[text[:LONGEST_LINE] for text in texts])

    def transactions(self, table: tables.Table, matrix: csr_array) -> None:
        _, owner, member = table.c
        self._load(table, **{owner.name: entry_rows(matrix), member.name: matrix.sorted_indices().indices})

    def rules(self, kind: str, matrix: csr_array, found: Found, settings: RuleSettings) -> None:
        """The rules, the strongest first, and the items of the transactions that they come from."""
        items, size = self.items, matrix.shape[0]
        self._load(
            tables.rule_sets,
            kind=[kind],
            transaction_count=size,
            min_count=found.min_count,
            min_confidence=float(settings.confidence),
            conditions=_conditions(kind, settings),
        )
        self._load(
            tables.items,
            id=range(len(items.numbers)),
            name=items.names,
            concept_id=items.concepts,
            label=items.labels,
            folded=[fold(label)[:250] for label in items.labels],
            starts=[starts for starts, _ in items.periods] or None,
            ends=[ends for _, ends in items.periods] or None,
            transaction_count=np.bincount(matrix.indices, minlength=matrix.shape[1])[items.numbers],
        )

        names = dict(zip(items.numbers.tolist(), items.names, strict=True))
        keys = [rule_key(*([names[item] for item in side] for side in sides)) for sides in found.rules.sides()]
        standing = list(
            zip((-found.rules.strength.round(9)).tolist(), (-found.rules.counts).tolist(), keys, strict=True)
        )
        order = sorted(range(len(keys)), key=standing.__getitem__)
        rules = found.rules.only(np.array(order, np.int64))
        self._load(
            tables.concept_rules,
            id=range(len(rules)),
            rule_key=[keys[at] for at in order],
            support_count=rules.counts,
            antecedent_count=rules.antecedent_counts,
            consequent_count=rules.consequent_counts,
            confidence=rules.confidence,
            lift=rules.lift(size),
            strength=rules.strength,
        )
        held = rules.items >= 0
        self._load(
            tables.rule_items,
            rule_id=np.nonzero(held)[0],
            item_id=np.searchsorted(items.numbers, rules.items[held]),
            implied=rules.implied[held].astype(np.int8),
        )


def _span(starts: str, ends: str) -> str:
    return starts if starts == ends else f"{starts}{'-' if len(starts) == 4 else '..'}{ends}"


def _conditions(kind: str, settings: RuleSettings) -> str | None:
    names = ("max_items", "forward", "min_change") if kind == "temporal" else ("max_items",)
    return (
        ", ".join(f"rules.{name}={str(value).lower()}" for name in names if (value := getattr(settings, name))) or None
    )
