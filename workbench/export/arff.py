"""Transactions in ARFF, as Weka's Apriori reads them."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO

from workbench.errors import WorkbenchError
from workbench.export.files import opened
from workbench.store.database import Database
from workbench.store.rules import NO_RULES, RuleSet, rule_set
from workbench.store.transactions import Transaction, item_names, page


def export_arff(
    database: Database, target: str | Path | IO[str], which: str, run_id: int | None, *, replace: bool
) -> RuleSet:
    with database.read() as connection:
        mined = rule_set(connection, run_id)
        if mined is None:
            raise WorkbenchError(NO_RULES)
        items, transactions = item_names(connection, mined, which), page(connection, mined, None)
    if not items:
        advice = "Pass --items all" if which != "all" and any(row.size for row in transactions) else "Mine more text"
        raise WorkbenchError(f"Run {mined.run_id} has no such items, and Weka reads no file without one. {advice}.")
    with opened(target, database, replace=replace) as file:
        _write(file, mined, items, transactions)
    return mined


def weka_options(mined: RuleSet) -> str:
    """Those that make Weka's Apriori use the run's thresholds, in one pass and without a limit on its rules."""
    support = min(mined.min_count / mined.transaction_count, 1)
    return f"-M {support!r} -D 1 -C {mined.min_confidence!r} -N 100000000"


def _write(file: IO[str], mined: RuleSet, items: Sequence[str], transactions: Sequence[Transaction]) -> None:
    """An absent item is a missing value: as `N`, it would fill Weka's list with rules about absence."""
    file.write(
        f"% Run {mined.run_id}: {mined.kind} rules that at least {mined.min_count} of {mined.transaction_count} "
        f"transactions hold, with a confidence of at least {mined.min_confidence}.\n"
        f"% java -cp weka.jar weka.associations.Apriori {weka_options(mined)} -t FILE\n"
    )
    if mined.conditions:
        file.write(f"% The run kept those of Weka's rules that also meet: {mined.conditions}\n")
    file.write(f"@relation {mined.kind}_transactions\n\n")
    file.writelines(f"@attribute {_quoted(name)} {{Y}}\n" for name in items)
    file.write("\n@data\n")
    columns = {name: at for at, name in enumerate(items)}
    for transaction in transactions:
        cells = ["?"] * len(items)
        for name in columns.keys() & transaction.items:
            cells[columns[name]] = "Y"
        file.write(",".join(cells) + "\n")


def _quoted(name: str) -> str:
    return "'" + name.replace("\\", "\\\\").replace("'", "\\'") + "'"
