"""Submissions that repeat the master's own solutions or marking notes.

A whole class may have found the master, so here a phrase counts however many students have it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from .._run.frame import Frame
from .texts import CODE, WORDS, Kind, Piece, handed_out, pieces, texts_of

# Of the solutions' phrases, and of the shorter prose. The guide gives what independent answers reach.
_BAR = {CODE: 0.4, WORDS: 0.15}
_MARKER = "### BEGIN SOLUTION"


@dataclass(frozen=True)
class Echo:
    student: str
    kind: str
    share: float
    markers: bool  # it holds a line that only the master has
    sides: tuple[list[Piece], list[Piece]]

    def __str__(self) -> str:
        if self.kind == WORDS.name:
            return f"{self.student}: {self.share:.0%} the same words as the marking notes"
        markers = f", and the line {_MARKER}" if self.markers else ""
        return f"{self.student}: {self.share:.0%} of the solutions' code{markers}"


def echoes(frame: Frame, texts: Mapping[Kind, Mapping[str, str]]) -> list[Echo]:
    found, given = [], handed_out(frame)
    for kind, model in texts_of(frame, frame.model_answer("")).items():
        handed = {phrase for text in given for phrase, _, _ in kind.phrases(text)}
        secret = {phrase for phrase, _, _ in kind.phrases(model)} - handed
        for student, text in texts[kind].items():
            own = {phrase for phrase, _, _ in kind.phrases(text)} - handed
            both = own & secret
            share = len(both) / max(len(secret) if kind is CODE else min(len(secret), len(own)), 1)
            markers = kind is CODE and _MARKER in text and _MARKER in model
            if markers or (share >= _BAR[kind] and len(both) >= kind.fewest):
                sides = pieces(text, kind, both), pieces(model, kind, both)
                found.append(Echo(student, kind.name, share, markers, sides))
    return sorted(found, key=lambda echo: -echo.share)
