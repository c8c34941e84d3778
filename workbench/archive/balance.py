"""Whether an archive's periods are too few, too thin or too uneven to mine."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from workbench.dates import period_length

FEWEST_PERIODS = 4
THIN_TOKENS = 2000
"""In a typical period. Below this, even a common name is absent from many periods by chance."""


def warnings(sizes: Sequence[tuple[str, int, int]]) -> list[str]:
    """From each date, with its number of documents and of tokens."""
    if not sizes:
        return []
    length = period_length([date for date, documents, _ in sizes for _ in range(documents)])
    tokens: Counter[int] = Counter()
    for date, _, size in sizes:
        tokens[length.number(date)] += size
    if len(tokens) == 1:
        return ["All dated documents fall in one period, so no change of name can be found. Add other dates."]
    if len(tokens) < FEWEST_PERIODS:
        return [f"The documents fall in only {len(tokens)} periods, too few to tell a change of name from chance."]

    found, advice = [], "Add documents, or mine with a longer --period."
    typical, span = median(tokens.values()), max(tokens) - min(tokens) + 1
    [(largest, size)] = tokens.most_common(1)
    if typical < THIN_TOKENS:
        found.append(f"Periods are thin: a typical one of {length} has about {typical:,.0f} words. {advice}")
    if size * 2 > tokens.total():
        share = f"{size / tokens.total():.0%}"
        found.append(f"Periods are uneven: the one from {length.start(largest)} has {share} of the text. {advice}")
    elif (poor := span - sum(size * 10 >= typical for size in tokens.values())) * 2 > span:
        ends = f"{length.start(min(tokens))} to {length.end(max(tokens))}"
        found.append(f"Periods are uneven: {poor:,} of the {span:,} from {ends} have little or no text. {advice}")
    return found
