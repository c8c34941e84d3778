"""Draw docs/screenshot.svg from the real workbench: `sitac demo`, then `python scripts/screenshot.py`."""

import argparse
import asyncio
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.project import Project
from workbench.tui.app import Workbench


async def screenshot(project: Project, keys: list[str], size: tuple[int, int]) -> str:
    app = Workbench(lambda: project)
    async with app.run_test(size=size) as pilot:
        await pilot.pause(1)
        await pilot.press(*keys)
        await pilot.pause(1)
        if app.faults:
            raise app.faults[0]
        return app.export_screenshot(title="sitac demo", simplify=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path, default=Path("sitac-demo.db"))
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "docs" / "screenshot.svg")
    parser.add_argument("--size", type=int, nargs=2, default=(108, 32), metavar=("COLUMNS", "LINES"))
    parser.add_argument("--keys", default="f down space enter a a r", help="to press first")
    options = parser.parse_args()
    if not options.db.is_file():
        parser.error(f"{options.db} does not exist. Run `sitac demo` first.")
    with TemporaryDirectory() as folder:
        # On a copy, since keys may give verdicts.
        copy = Path(folder) / options.db.name
        with closing(sqlite3.connect(options.db)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
        with Project(copy, reviewer="analyst") as project:
            picture = asyncio.run(screenshot(project, options.keys.split(), tuple(options.size)))
    # The picture keeps its spaces in any viewer, and fetches no font.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    picture = picture.replace("Fira Code, monospace", "DejaVu Sans Mono, Menlo, Consolas, monospace")
    options.output.write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
