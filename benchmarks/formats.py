"""The UN corpus as a folder, one CSV file and JSON Lines: the same documents and pairs, and the time of each.

python -m benchmarks.formats [--no-pairs]
"""

import argparse
import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora, workspace
from benchmarks.measure import sitac, table


def write_tables(files: list[Path], scratch: Path) -> None:
    with (
        (scratch / "un.csv").open("w", encoding="utf-8", newline="") as rows,
        (scratch / "un.jsonl").open("w") as lines,
    ):
        writer = csv.DictWriter(rows, ["id", "country", "year", "text"])
        writer.writeheader()
        for file in files:
            country, _, year = file.stem.split("_")
            row = {"id": file.stem, "country": country, "year": year[:4], "text": file.read_text("utf-8-sig")}
            writer.writerow(row)
            lines.write(json.dumps(row) + "\n")


def documents(database: Path) -> list[tuple]:
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute("SELECT dated, source, text_digest FROM documents ORDER BY 1, 2, 3").fetchall()


def pairs(database: Path) -> str:
    sitac(database, "mine", "pairs")
    return sitac(database, "pairs", "--limit", 1000, "--format", "csv").output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-pairs", action="store_true", help="compare the documents alone")
    with workspace.scratch(parser) as (options, kept), TemporaryDirectory(dir=kept) as name:
        scratch, folder = Path(name), corpora.folder("un-debates", kept)
        files = corpora.text_files(folder)
        write_tables(files, scratch)
        rows, first = [], None
        for path in (folder, scratch / "un.csv", scratch / "un.jsonl"):
            database = scratch / f"{path.name}.db"
            cost = sitac(database, "ingest", path)
            held, ranked = documents(database), None if options.no_pairs else pairs(database)
            first = first or (cost.seconds, held, ranked)
            rows.append(
                {"input": path.name, "documents": len(held), "seconds": cost.seconds, "ratio": cost.seconds / first[0]}
                | {"peak MB": round(cost.megabytes), "same documents": held == first[1]}
                | {"same top 1,000 pairs": "not mined" if ranked is None else ranked == first[2]}
            )
        table(rows)


if __name__ == "__main__":
    main()
