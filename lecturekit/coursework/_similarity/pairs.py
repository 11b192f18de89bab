"""Pairs of submissions that share much which almost nobody else in the class wrote.

Right answers to one question share many phrases, so a phrase counts only if it is rare in this class and was
not handed out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from .texts import Kind, Piece, pieces


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    kind: str
    share: float
    usual: float
    sides: tuple[list[Piece], list[Piece]]


def alike(texts: dict[str, str], given: Sequence[str], kind: Kind) -> list[Pair]:
    """``texts`` are by student id, and ``given`` is what everyone was handed."""
    ids, handed = list(texts), {phrase for text in given for phrase, _, _ in kind.phrases(text)}
    found = [[each for each in kind.phrases(text) if each[0] not in handed] for text in texts.values()]
    if len(ids) < 2 or not any(found):
        return []
    counter = CountVectorizer(analyzer=lambda phrases: [phrase for phrase, _, _ in phrases], binary=True)
    holds = counter.fit_transform(found)
    is_rare = np.asarray(holds.sum(axis=0)).ravel() <= max(4, len(ids) // 30)
    common = (holds[:, is_rare] @ holds[:, is_rare].T).toarray()
    sizes = np.asarray(holds.sum(axis=1)).ravel()
    share = common / np.maximum(np.minimum.outer(sizes, sizes), 1)

    np.fill_diagonal(share, 0)
    usual = float(np.median(share.max(axis=1)))  # what a typical student shares with their nearest
    bar = max(kind.floor, min(3 * usual, 0.6))
    suspect = (share >= bar) & (common >= kind.fewest)

    # A text that goes round a large ring is no longer rare, so also look for likeness throughout.
    every = (holds @ holds.T).toarray()
    whole = every / np.maximum(np.maximum.outer(sizes, sizes), 1)
    ring = (whole >= 0.9) & (every >= 3 * kind.fewest) & (np.median(whole) < 0.5) & ~suspect
    share[ring] = whole[ring]

    pairs = []
    for i, j in np.argwhere(np.triu(suspect | ring, 1)):
        both = {phrase for phrase, _, _ in found[i]} & {phrase for phrase, _, _ in found[j]}
        rare = {phrase for phrase in both if ring[i, j] or is_rare[counter.vocabulary_[phrase]]}
        sides = pieces(texts[ids[i]], kind, rare), pieces(texts[ids[j]], kind, rare)
        pairs.append(Pair(ids[i], ids[j], kind.name, float(share[i, j]), usual, sides))
    return pairs
