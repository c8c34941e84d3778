"""A database's URL, and a way to name it that shows no password."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlalchemy
from sqlalchemy import URL, exc

from workbench.errors import WorkbenchError

PASSWORD = "SITAC_DB_PASSWORD"
TARGET_PASSWORD = "SITAC_TARGET_PASSWORD"
"""For the database that is copied or exported to, so that one server's password is never sent to another."""

_DRIVERS = {"postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg", "oracle": "oracle+oracledb"}
_EXTRAS = {"postgresql": "postgres", "oracle": "oracle"}
_NO_URL = (
    "That is no URL of a known database. Write it as in postgresql://user@host/database or sqlite:///file.db, "
    "with %40 for an @ in a user name or a password."
)


def is_url(location: str | Path) -> bool:
    """Mistyped ones too, which would otherwise be shown, password and all, as the name of a file."""
    text = str(location)
    is_oracle_style = bool(re.match(r"\w+/[^/]+@", text)) and not Path(text).parent.is_dir()  # user/password@host
    return is_oracle_style or bool(re.search(r"://|^[\w+]{2,}:.*@|\bpassword\s*=", text, re.IGNORECASE))


@dataclass(frozen=True)
class Address:
    url: URL = field(repr=False)
    """For the driver, and so without our own two options."""
    schema: str | None
    thick: bool
    """Whether Oracle's client libraries are used."""

    @classmethod
    def parse(cls, text: str, password_variable: str) -> "Address":
        try:
            url = sqlalchemy.make_url(text.strip())
        except (exc.ArgumentError, ValueError):
            raise WorkbenchError(_NO_URL) from None  # The cause would quote the text.
        if url.get_backend_name() == "sqlite":
            if url.database in (None, "", ":memory:"):
                raise WorkbenchError("That URL names no file. Write it as in sqlite:///file.db.")
            return cls(url, None, thick=False)
        if text.count("@") > 1:  # The rest of a password would pass for the host.
            raise WorkbenchError(_NO_URL)
        options = {name: values[-1] for name, values in url.normalized_query.items()}
        if not re.fullmatch(r"[A-Za-z]\w{0,62}", options.get("schema", "a"), re.ASCII):
            raise WorkbenchError("A schema's name has up to 63 letters, digits and _, and starts with a letter.")
        url = url.difference_update_query(["schema", "thick", "password"]).set(
            drivername=_DRIVERS.get(url.get_backend_name(), url.drivername),
            password=url.password or options.get("password") or os.environ.get(password_variable) or None,
        )
        thick = options.get("thick", "").lower() in ("true", "yes", "1")
        return cls(url, options.get("schema", "").lower() or None, thick)

    @property
    def backend(self) -> str:
        return self.url.get_backend_name()

    @property
    def place(self) -> str:
        """For messages. It leaves out the driver's options too, since some are secrets."""
        url = self.url
        named = {"service_name": url.query.get("service_name"), "schema": self.schema}
        query = {name: value for name, value in named.items() if value}
        return str(URL.create(self.backend, url.username, None, url.host, url.port, url.database, query))

    @property
    def with_password(self) -> str:
        """For another process of ours, through its environment."""
        own = {"schema": self.schema or "", "thick": "true" * self.thick}
        return self.url.update_query_dict({k: v for k, v in own.items() if v}).render_as_string(hide_password=False)

    def pool(self, **options: Any) -> sqlalchemy.Engine:
        if self.backend == "oracle":
            options["thick_mode"] = self.thick
        try:
            return sqlalchemy.create_engine(self.url, hide_parameters=True, **options)
        except ImportError as error:
            extra = _EXTRAS.get(self.backend)
            way_out = f"Install this program's `{extra}` extra." if extra else "Install it."
            raise WorkbenchError(f"{self.place} needs the package {error.name}. {way_out}") from error
        except exc.NoSuchModuleError:
            raise WorkbenchError(_NO_URL) from None
        except Exception as error:  # The driver's own, as when Oracle's client libraries are missing.
            raise WorkbenchError(f"{self.place}: {first_line(error)}.") from error


def first_line(error: BaseException) -> str:
    """Of a driver's message, whose later lines quote the statement and its values."""
    return " ".join(str(error).strip().partition("\n")[0].split()).rstrip(".")


def password_advice(error: BaseException, password_variable: str) -> str:
    """A sentence to add to a message, if the driver's failure is for want of a password."""
    is_wanting = any(sign in str(error) for sign in ("no password supplied", "DPY-4001"))
    return f" Put the password in {password_variable}." * is_wanting
