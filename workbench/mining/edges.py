"""The similarity graph of an archive's passages, and what is read off it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from workbench.arrays import Floats, Ints, offsets, ranges
from workbench.compiled import compiled


@dataclass(frozen=True)
class Graph:
    edges: csr_array
    """For each node, its similarity to the nodes that support it, itself among them."""
    nodes: Ints
    """Of each passage."""
    documents: Ints
    """Of each passage."""
    document_count: int

    @cached_property
    def members(self) -> tuple[Ints, Ints]:
        """Where each node's passages start, and the passages by node."""
        return offsets(np.bincount(self.nodes)), np.argsort(self.nodes, kind="stable")

    @cached_property
    def node_documents(self) -> csr_array:
        shape = (self.edges.shape[0], self.document_count)
        return csr_array((np.ones(len(self.nodes), bool), (self.nodes, self.documents)), shape=shape)

    def holders(self, nodes: Ints) -> csr_array:
        """For each of these nodes, the documents that hold a match: the inverted files of Algorithm 2."""
        found: csr_array = _pattern(self.edges[nodes], bool) @ self.node_documents
        return found

    def closest(self, node: int) -> tuple[Ints, Ints]:
        """The documents that support a node, in order, and the closest passage in each; of equals, the first."""
        (starts, members), row = self.members, slice(self.edges.indptr[node], self.edges.indptr[node + 1])
        near = self.edges.indices[row]
        sizes = starts[near + 1] - starts[near]
        passages = members[ranges(starts[near], sizes)]
        # Positive floats sort as their bits do, so one maximum finds both the strength and the passage.
        merits = (np.repeat(self.edges.data[row].view(np.int32), sizes).astype(np.int64) << 32) - passages
        best = np.zeros(self.document_count, np.int64)
        np.maximum.at(best, self.documents[passages], merits)
        documents = np.flatnonzero(best)
        return documents, -best[documents] & 0xFFFFFFFF

    def among_matches(self, values: Ints | Floats) -> Floats:
        """For each passage, the sum of a value over the passages that support it."""
        sums: Floats = _pattern(self.edges, np.float32) @ np.bincount(self.nodes, values).astype(np.float32)
        return sums[self.nodes]

    def strongest(self, most: int) -> tuple[Ints, Ints, Floats]:
        """Passage, other passage and similarity of each passage's strongest edges into other documents, in order."""
        others = np.full((len(self.nodes), most), -1, np.int32)
        strengths = np.zeros(others.shape, np.float32)
        if most:
            edges = (self.edges.indptr, self.edges.indices, self.edges.data)
            _strongest(*edges, self.nodes, self.documents, *self.members, others, strengths)
        order = np.argsort(others, axis=1)
        others, strengths = np.take_along_axis(others, order, 1), np.take_along_axis(strengths, order, 1)
        return np.nonzero(others >= 0)[0], others[others >= 0], strengths[others >= 0]


def _pattern(edges: csr_array, dtype: type) -> csr_array:
    """Ones for edges. SciPy's own conversion would first sort every row."""
    return csr_array((np.ones(edges.nnz, dtype), edges.indices, edges.indptr), shape=edges.shape)


@compiled
def _strongest(
    edge_starts: Ints,
    targets: Ints,
    similarities: Floats,
    nodes: Ints,
    documents: Ints,
    member_starts: Ints,
    members: Ints,
    others: Ints,
    strengths: Floats,
) -> None:
    last = others.shape[1] - 1
    for passage in range(len(nodes)):
        for edge in range(edge_starts[nodes[passage]], edge_starts[nodes[passage] + 1]):
            if similarities[edge] <= strengths[passage, last]:
                continue
            for member in range(member_starts[targets[edge]], member_starts[targets[edge] + 1]):
                if similarities[edge] <= strengths[passage, last]:
                    break
                if documents[members[member]] != documents[passage]:
                    at = last
                    while at and strengths[passage, at - 1] < similarities[edge]:
                        others[passage, at] = others[passage, at - 1]
                        strengths[passage, at] = strengths[passage, at - 1]
                        at -= 1
                    others[passage, at] = members[member]
                    strengths[passage, at] = similarities[edge]
