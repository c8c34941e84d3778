"""The schema, one module per lifetime."""

from workbench.store.tables import archive, log, pairs, passages, rules, runs, search
from workbench.store.tables.columns import metadata

__all__ = ["archive", "log", "metadata", "pairs", "passages", "rules", "runs", "search"]
