"""Write each engine's DDL into schema/, as the migrations would run it.

python scripts/write_schema.py
"""

import re
from io import StringIO
from pathlib import Path

from alembic import command

from workbench.store.upgrading import REVISION, settings

FOLDER = Path(__file__).parents[1] / "schema"
ENGINES = {"sqlite": "SQLite", "postgresql": "PostgreSQL", "oracle": "Oracle 19c"}


def ddl(engine: str) -> str:
    configured = settings()
    configured.attributes["dialect"], configured.output_buffer = engine, StringIO()
    command.upgrade(configured, "head", sql=True)
    # Each statement ends with a semicolon and holds no blank line, at which SQL*Plus would end it.
    script = re.sub(r"\s*(?:;|\n/)\n\n", ";\n\n", configured.output_buffer.getvalue())
    script = re.sub(r" +$| RETURNING .*(?=;)", "", script.replace("\t", "    "), flags=re.MULTILINE)
    script = re.sub(r"(?m)^-- .*\n\n", "", re.sub(r"\)\s+(WITHOUT ROWID|ON COMMIT)", r") \1", script))
    heading = f"-- SITAC Workbench, format {REVISION}, for {ENGINES[engine]}. Written by scripts/write_schema.py.\n\n"
    return heading + script.strip() + ("\n\nCOMMIT;\n" if engine == "oracle" else "\n")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in ENGINES:
        (FOLDER / f"{name}.sql").write_text(ddl(name), "utf-8")
