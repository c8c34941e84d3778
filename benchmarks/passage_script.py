"""The peer for passage mining: the same closed sets, by scikit-learn, SciPy and pyfim, on every core.

    python -m benchmarks.passage_script PARAGRAPHS.json SETTINGS.json

It takes each document's paragraphs, and prints how many closed sets have each support. It neither ranks nor stores
them. Tokens and stems are the workbench's, so that the two can agree.
"""

import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse

from workbench.language.stemming import stem_finder
from workbench.language.tokens import tokens
from workbench.parallel import workers
from workbench.settings.passages import Recipe

BLOCK = 500
SLACK = 1e-5


def keywords_of(counts, recipe):
    frequencies = np.bincount(counts.indices)
    idf = np.rint(np.log(counts.shape[0] / frequencies) * 2**20)
    rows = []
    for start, end in pairwise(counts.indptr):
        allowed = frequencies[counts.indices[start:end]] >= recipe.min_frequency
        terms = counts.indices[start:end][allowed]
        scores = counts.data[start:end][allowed] * idf[terms]
        order = np.argsort(-scores, kind="stable")
        size = np.searchsorted(np.cumsum(scores[order]) * 100, scores.sum() * recipe.percent) + 1
        size = min(max(size, recipe.min_keywords), recipe.most_keywords) * (len(terms) >= recipe.min_words)
        rows.append(np.sort(terms[order[:size]]))
    starts = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(starts[-1], bool), np.concatenate(rows), starts), shape=counts.shape)


def classes_of(counts, recipe):
    held = counts.astype(bool).astype(np.int32)
    both, frequencies = (held.T @ held).tocoo(), np.bincount(counts.indices)
    wpmi = np.log(both.data) * np.log2(
        both.data * float(held.shape[0]) / (frequencies[both.row] * frequencies[both.col])
    )
    kept = (wpmi >= recipe.tolerance_threshold) & (both.row != both.col)
    rows, columns, wpmi = both.row[kept], both.col[kept], wpmi[kept]
    if recipe.most_tolerant:
        order = np.lexsort((columns, -wpmi, rows))
        best = order[np.arange(len(order)) - np.searchsorted(rows[order], rows[order]) < recipe.most_tolerant]
        rows, columns = rows[best], columns[best]
    linked = sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=both.shape)
    return linked.multiply(linked.T) + sparse.eye_array(both.shape[0], dtype=bool, format="csr")


def scaled(first, second, measure):
    """Two matrices whose product is the cosine or the subsumption of every two rows."""
    powers = {"cosine": (0.5, 0.5), "subsumption": (0, 1)}[measure]
    left, right = (
        (sparse.diags_array(np.diff(side.indptr) ** -float(power)) @ side).astype(np.float32).tocsr()
        for side, power in zip((first, second), powers, strict=True)
    )
    return left, right.T.tocsr()


def blocked_product(first, second, measure, threshold):
    left, right = scaled(first, second, measure)

    def block(start):
        product = left[start : start + BLOCK] @ right
        product.data[product.data < threshold - SLACK] = 0
        product.eliminate_zeros()
        return product.copy()

    with ThreadPoolExecutor(workers()) as pool:
        return sparse.vstack(list(pool.map(block, range(0, left.shape[0], BLOCK))), format="csr")


def main(paragraphs: Path, settings: Path) -> None:
    import fim
    from sklearn.feature_extraction.text import CountVectorizer

    documents, recipe = json.loads(paragraphs.read_text()), Recipe(**json.loads(settings.read_text()))
    stem = cache(stem_finder(recipe))
    vectorizer = CountVectorizer(analyzer=lambda text: filter(None, map(stem, tokens(text))))
    counts = sparse.csr_array(vectorizer.fit_transform(text for texts in documents for text in texts))
    counts.sort_indices()
    keywords = keywords_of(counts, recipe)
    kept = np.flatnonzero(np.diff(keywords.indptr))
    keywords, homes = keywords[kept], np.repeat(np.arange(len(documents)), list(map(len, documents)))[kept]
    enriched = keywords @ classes_of(counts, recipe)
    edges = blocked_product(
        enriched, enriched if recipe.enrich == "both" else keywords, recipe.measure, recipe.threshold
    )
    holders = edges.astype(bool) @ sparse.csr_array((np.ones(len(homes), bool), (np.arange(len(homes)), homes)))

    supports = Counter()
    for start, end in pairwise(np.searchsorted(homes, np.arange(len(documents) + 1))):
        distinct = {
            keywords.indices[keywords.indptr[at] : keywords.indptr[at + 1]].tobytes(): at for at in range(start, end)
        }
        items = [at for at in distinct.values() if holders.indptr[at + 1] - holders.indptr[at] >= recipe.min_support]
        if len(items) > 1:
            transactions = {None: []}  # pyfim leaves out a set that every transaction holds.
            for item in items:
                for document in holders.indices[holders.indptr[item] : holders.indptr[item + 1]].tolist():
                    transactions.setdefault(document, []).append(item)
            found = fim.eclat(list(transactions.values()), target="c", supp=-recipe.min_support, zmin=2)
            supports.update(support for _, support in found)
    print(json.dumps(sorted(supports.items())))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
