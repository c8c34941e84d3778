"""A quick first choice of partners for concepts, out of all others, for the signals to judge."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel
from scipy.sparse import csr_array, hstack, vstack

from workbench.arrays import Floats, Ints
from workbench.discovery.profiles import Profiles, Rows
from workbench.discovery.signals import sequence
from workbench.discovery.timeline import Timeline

_SPACES = {"context": 2.0, "phrase": 2.0, "neighbours": 1.0, "source": 0.6, "label_words": 0.35}
_MEETINGS = {"linked": 0.25, "synonyms": 1.0}
_SEQUENCE, _TREND, _CATEGORY, _FAME, _SPELLING = 0.35, -0.35, 0.35, 0.04, 0.6
_WIDESPREAD = 700
"""A feature of more concepts than this says little, and costs the square of their number."""


class Nominator:
    """Finds likely partners among some concepts.

    The likelihood is a rough, linear stand-in for the score, so that a block of concepts needs only matrix products.
    """

    def __init__(self, profiles: Profiles, among: Ints, *, earlier: bool = False) -> None:
        self.profiles, self._among, self._earlier = profiles, among, earlier
        blocks = np.array_split(among, len(among) // 1000 + 1)  # Small enough to stay in the processor's cache.
        self._dense = np.vstack([_dense(profiles, block, as_old=earlier) for block in blocks]).T
        self._fame = _FAME * np.log1p(np.minimum(profiles["documents"][among], 100), dtype=np.float32)
        self._place = np.full(len(profiles.mentions), -1)
        self._place[among] = np.arange(len(among))
        # The vectors to search, and each one's place among the partners. A copy pays only if it leaves most out.
        are_few = 2 * len(among) < len(self._place)
        self._vectors = {
            space: profiles.rows(space).only(among) if are_few else profiles.rows(space) for space in _SPACES
        }
        self._owners = np.arange(len(among)) if are_few else self._place
        self._short = np.flatnonzero(np.diff(profiles.rows("label_words").starts)[among] == 1)
        folded = profiles.strings("folded")
        self._short_labels = [folded[at] for at in among[self._short].tolist()]

    def __call__(self, concepts: Ints, most: int) -> tuple[Ints, Ints]:
        """That many partners for each concept, as (concept, partner) arrays."""
        profiles, among, folded = self.profiles, self._among, self.profiles.strings("folded")
        likelihood = self._cosines(concepts)
        likelihood += _dense(profiles, concepts, as_old=not self._earlier) @ self._dense
        likelihood += self._fame
        for name, weight in _MEETINGS.items():
            _add(likelihood, profiles.rows(name), concepts, self._place, weight)
        labels = [folded[at] for at in concepts.tolist()]
        rows, columns = np.nonzero(
            process.cdist(labels, self._short_labels, scorer=Indel.normalized_similarity, score_cutoff=0.66)
        )
        likelihood[rows, self._short[columns]] += _SPELLING
        best = np.argpartition(likelihood, -min(most, len(among)), axis=1)[:, -most:]
        own, other = np.repeat(concepts, best.shape[1]), among[best.ravel()]
        # Turkey and turkey are two concepts, but no change of name.
        differ = profiles["spelling_classes"][own] != profiles["spelling_classes"][other]
        kept = differ & (profiles.mentions[own] > 0)
        return own[kept], other[kept]

    def _cosines(self, concepts: Ints) -> Floats:
        """With each partner, as a weighted sum over the spaces."""
        own = {space: self.profiles.rows(space).unit(concepts) * weight for space, weight in _SPACES.items()}
        theirs = vstack([self._holders(space, vectors) for space, vectors in own.items()], format="csr")
        return np.asarray((hstack(list(own.values()), format="csr") @ theirs).toarray())

    def _holders(self, space: str, own: csr_array) -> csr_array:
        """For each feature that these vectors have, its value in each partner's vector of length 1."""
        vectors, wanted = self._vectors[space], np.zeros(own.shape[1], bool)
        wanted[own.indices] = True
        cells = np.flatnonzero(wanted[vectors.columns])
        rows = np.repeat(np.arange(len(self._owners)), np.diff(np.searchsorted(cells, vectors.starts)))
        features, kept = vectors.columns[cells], self._owners[rows] >= 0
        kept &= np.bincount(features[kept], minlength=len(wanted))[features] <= _WIDESPREAD
        cells, rows = cells[kept], rows[kept]
        values = vectors.values[cells].astype(np.float32) / vectors.lengths[rows]
        return csr_array((values, (features[kept], self._owners[rows])), shape=(len(wanted), len(self._among)))


def _dense(profiles: Profiles, concepts: Ints, *, as_old: bool) -> Floats:
    """Rows whose products, an old concept's with a new one's, sum sequence, trend and category."""
    timeline = Timeline.of(profiles, concepts)
    category = np.eye(3, dtype=np.float32)[profiles["categories"][concepts]]
    if as_old:
        return np.hstack([_SEQUENCE * sequence.elapsed(timeline), _TREND * timeline.standardised, _CATEGORY * category])
    return np.hstack([timeline.shares, timeline.standardised, category])


def _add(likelihood: Floats, met: Rows, concepts: Ints, place: Ints, weight: float) -> None:
    rows, cells = met.cells(concepts)
    columns = place[met.columns[cells]]
    likelihood[rows[columns >= 0], columns[columns >= 0]] += (
        weight * np.minimum(met.values[cells][columns >= 0], 3) ** 0.5
    )
