"""What compiles for Oracle 19c, but would fail there or mean something else. Each test's statements are checked."""

import re

from sqlalchemy import JSON, Boolean, LargeBinary, String, Text
from sqlalchemy.dialects.oracle import oracledb
from sqlalchemy.sql import dml, elements, functions, operators, selectable, visitors

RESERVED = set(
    """
    access add all alter and any as asc audit between by char check cluster column column_value comment compress
    connect create current date decimal default delete desc distinct drop else exclusive exists file float for from
    grant group having identified immediate in increment index initial insert integer intersect into is level like
    lock long maxextents minus mlslabel mode modify nested_table_id noaudit nocompress not nowait null number of
    offline on online option or order pctfree prior public raw rename resource revoke row rowid rownum rows select
    session set share size smallint start successful synonym sysdate table then to trigger uid union unique update
    user validate values varchar varchar2 view whenever where with
    """.split()
)
FUNCTIONS = set("abs coalesce count exp length lower max min nullif row_number sqrt substr sum".split())


def dialect():
    made = oracledb.dialect()
    made.server_version_info = (19,)
    made.supports_native_boolean = made._supports_oracle_json = False
    return made


ORACLE = dialect()


def of_statement(statement, column_keys=None):
    """The pitfalls of its shape, whatever its values."""
    try:
        sql = str(statement.compile(dialect=ORACLE, column_keys=column_keys))
    except Exception as error:
        return [f"does not compile: {error}"]
    found = [problem for part in visitors.iterate(statement) for problem in _of_part(part)]
    if re.search(r"\bIS (NOT )?(\d|true|false|:)", sql, re.IGNORECASE):
        found.append("IS takes only NULL")
    names = re.findall(r"(?:\bAS |\w\.|:)([a-z]\w*)", sql)
    found += [f"{name} is reserved" for name in names if name in RESERVED]
    return [f"{problem}, in: {' '.join(sql.split())}" for problem in dict.fromkeys(found)]


def of_binds(binds, given):
    """The pitfalls of one execution's values."""
    for bind in binds:
        value = given.get(bind.key, bind.value)
        if bind.expanding and len(value) > 1000:
            yield f"an IN list of {len(value)}"
        if isinstance(value, str) and not value:
            yield "'' is NULL"


def of_rows(table, columns):
    for name, values in columns.items():
        column = table.c[name]
        if isinstance(column.type, String | LargeBinary) and (lengths := [len(v) for v in values if v is not None]):
            if not min(lengths):
                yield f"'' is NULL, in {column}"
            if max(lengths) > (column.type.length or float("inf")):
                yield f"{max(lengths)} characters in {column}"


def _of_part(part):
    if isinstance(part, dml.Insert) and part._multi_values:
        yield "VALUES takes one row"
    if isinstance(part, functions.Function) and part.name not in FUNCTIONS:
        yield f"{part.name}() is not known to exist"
    if isinstance(part, selectable.Select):
        if any(isinstance(column.type, Boolean | JSON) for column in part.selected_columns):
            yield "a condition is no value"
        grouping = (each for key in part._group_by_clauses for each in visitors.iterate(key))
        if any(isinstance(each, elements.BindParameter) for each in grouping):
            yield "a bind in GROUP BY"
        if any(map(_is_large, (*part._group_by_clauses, *(part.selected_columns if part._distinct else ())))):
            yield "a LOB cannot be grouped"
    if isinstance(part, selectable.CompoundSelect) and part.keyword.value != "UNION ALL":
        yield from ("a LOB cannot be grouped" for column in part.selected_columns if _is_large(column))
    if isinstance(part, selectable.GenerativeSelect):
        for key in part._order_by_clauses:
            yield from _of_order(key)
    if isinstance(part, elements.BinaryExpression):
        if operators.is_comparison(part.operator) and _is_large(part.left):
            yield "a LOB cannot be compared"
        if part.operator in (operators.truediv, operators.floordiv) and not _is_safe_divisor(part.right):
            yield "division by zero raises"


def _of_order(key):
    column, modifiers = key, set()
    while isinstance(column, elements.UnaryExpression | elements.Label | elements._label_reference):
        modifiers.add(getattr(column, "modifier", None))
        column = column.element
    if _is_large(column):
        yield "a LOB cannot be sorted"
    is_placed = modifiers & {operators.nulls_first_op, operators.nulls_last_op}
    if not is_placed and any(getattr(each, "nullable", False) for each in column.base_columns):
        yield f"NULLs in {column} sort the other way"


def _is_large(column):
    return isinstance(column.type, Text | LargeBinary)


def _is_safe_divisor(divisor):
    """Guarded, or a positive constant, alone or added to something that we take not to be negative."""
    divisor = divisor.element if isinstance(divisor, elements.Grouping) else divisor
    terms = divisor.get_children() if getattr(divisor, "operator", None) is operators.add else (divisor,)
    has_constant = any(isinstance(term, elements.BindParameter) and term.value > 0 for term in terms)
    return has_constant or getattr(divisor, "name", None) == "nullif"


class Capture:
    """A listener for SQLAlchemy's `before_execute`."""

    def __init__(self):
        self.problems = []
        self._shapes = {}

    def __call__(self, connection, statement, many, one, options):
        if not isinstance(statement, selectable.SelectBase | dml.UpdateBase):
            return
        # The other engines get the same statements, and SQLAlchemy's own queries of their catalogues besides.
        if "workbench_engine" not in connection.get_execution_options() or connection.dialect.name != "sqlite":
            return
        rows, key = many or [one], statement._generate_cache_key()
        shape = (key.key, *rows[0])
        if shape not in self._shapes:
            self._shapes[shape] = of_statement(statement, list(rows[0]) or None)
        self.problems += [*self._shapes[shape], *of_binds(key.bindparams, rows[0])]
        if isinstance(statement, dml.ValuesBase):
            values = {name: [row[name] for row in rows] for name in rows[0]}
            for name, value in (statement._values or {}).items():
                if isinstance(value, elements.BindParameter):
                    values[getattr(name, "name", name)] = [value.value]
            self.problems += of_rows(statement.table, {n: v for n, v in values.items() if n in statement.table.c})


CAPTURE = Capture()
