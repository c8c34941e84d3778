"""The peer for renames: gensim's Phrases, then Word2Vec, with its defaults, on every core.

    python -m benchmarks.word2vec FOLDER GOLD.csv

Prints the seconds spent reading and training, and the MRR@10 of the nearest terms that are used later than the old one.
"""

import csv
import json
import re
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.corpora import text_files
from workbench.parallel import workers

WORD = re.compile(r"[^\W\d]+(?:[-'’][^\W\d]+)*")


def main(root: Path, gold: Path) -> None:
    from gensim.models import Word2Vec
    from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

    began = time.perf_counter()
    years, texts = [], []
    for path in text_files(root):
        words = WORD.findall(path.read_text("utf-8-sig").lower().replace("’", "'"))
        for start in range(0, len(words), 5_000):  # Word2Vec ignores what follows the first 10,000 words of a text.
            years.append(int(re.search(r"\d{4}", path.name)[0]))
            texts.append(words[start : start + 5_000])
    phrases = Phrases(texts, connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
    texts = [phrases[words] for words in texts]
    vectors = Word2Vec(texts, workers=workers(), seed=1).wv
    seconds = time.perf_counter() - began

    counts, year_sums = Counter(), Counter()
    for year, words in zip(years, texts, strict=True):
        for word, count in Counter(words).items():
            counts[word] += count
            year_sums[word] += count * year

    def keys(names: str) -> list[str]:
        joined = [name.lower().replace(" ", "_") for name in names.split("|")]
        plurals = [re.sub("y$", "ie", name) + "s" for name in joined]
        return [key for key in joined + plurals if key in vectors]

    rows = list(csv.DictReader(gold.read_text("utf-8").splitlines()))
    total = 0.0
    for row in rows:
        for old in keys(row["old"].split("|")[0])[:1]:
            near = [word for word, _ in vectors.most_similar(old, topn=2_000)]
            later = [word for word in near if year_sums[word] / counts[word] > year_sums[old] / counts[old]][:10]
            total += next((1 / rank for rank, word in enumerate(later, 1) if word in keys(row["new"])), 0)
    print(json.dumps({"seconds": seconds, "mrr@10": total / len(rows)}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
