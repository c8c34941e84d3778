"""A quick first choice of partners for concepts, out of all others, for the signals to judge."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel
from scipy.sparse import csr_array, hstack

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
        self._sparse = partners = csr_array(_sparse(profiles, among).T)
        partners.data[np.repeat(np.diff(partners.indptr) > _WIDESPREAD, np.diff(partners.indptr))] = 0
        partners.eliminate_zeros()
        self._dense = _dense(profiles, among, as_old=earlier).T
        self._fame = _FAME * np.log1p(np.minimum(profiles["documents"][among], 100), dtype=np.float32)
        self._place = np.full(len(profiles.mentions), -1)
        self._place[among] = np.arange(len(among))
        self._short = np.flatnonzero(np.diff(profiles.rows("label_words").starts)[among] == 1)
        folded = profiles.strings("folded")
        self._short_labels = [folded[at] for at in among[self._short].tolist()]

    def __call__(self, concepts: Ints, most: int) -> tuple[Ints, Ints]:
        """That many partners for each concept, as (concept, partner) arrays."""
        profiles, among, folded = self.profiles, self._among, self.profiles.strings("folded")
        likelihood = (_sparse(profiles, concepts) @ self._sparse).toarray()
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


def _sparse(profiles: Profiles, concepts: Ints) -> csr_array:
    """Rows whose products sum the weighted cosines of all spaces."""
    return hstack(
        [profiles.rows(space).unit[concepts] * weight**0.5 for space, weight in _SPACES.items()], format="csr"
    )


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
