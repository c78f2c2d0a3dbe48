"""Coreference chains from pairwise links."""

from collections.abc import Iterable


def find_entities(mention_ids: Iterable[str], links: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Map each of `mention_ids` to the representative of its connected component in `links`."""
    from scipy.cluster.hierarchy import DisjointSet  # Slow to import.

    chains = DisjointSet(mention_ids)
    for first, second in links:
        chains.merge(first, second)
    return {mention_id: chains[mention_id] for mention_id in chains}
