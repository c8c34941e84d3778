from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.dates import PeriodLength, first_day, last_day, period_length, typed_date
from workbench.errors import WorkbenchError


@pytest.mark.parametrize(
    ("first", "last", "length"),
    [
        ("2020-03-01", "2020-04-15", "1d"),
        ("2020-01-01", "2020-12-31", "7d"),
        ("2018-01-01", "2022-12-31", "1m"),
        ("2020-01", "2020-03", "1m"),
        ("1946", "2022", "1y"),
        ("1790", "2026", "5y"),
        ("1500", "2000", "10y"),
    ],
)
def test_periods_suit_the_span_and_the_precision_of_the_dates(first, last, length):
    assert str(period_length([first, last])) == length


def test_one_stray_date_does_not_coarsen_the_periods():
    assert str(period_length(["1400", *(str(1950 + at % 50) for at in range(400))])) == "1y"


@given(
    st.dates(date(1400, 1, 1), date(2100, 1, 1)), st.sampled_from(["day", "week", "month", "quarter", "5y", "decade"])
)
def test_a_date_lies_within_its_period(day, name):
    length = PeriodLength.parse(name)
    number = length.number(day.isoformat())
    assert first_day(length.start(number)) <= day.toordinal() <= last_day(length.end(number))
    assert last_day(length.end(number)) + 1 == first_day(length.start(number + 1))


@pytest.mark.parametrize(
    ("dates", "wanted", "message"),
    [
        (["1950", "1960"], "month", "only to the year"),
        (["1950-01-01", "1960-01-01"], "day", "limit is"),
        ([], "0y", "no period"),
    ],
)
def test_an_impossible_period_is_refused(dates, wanted, message):
    with pytest.raises(WorkbenchError, match=message):
        period_length(dates, wanted)


def test_a_typed_date_is_padded_or_refused():
    assert typed_date(" 1976-9 ") == "1976-09"
    with pytest.raises(WorkbenchError, match="no date"):
        typed_date("1976-02-30")
