"""Typeset exam papers, and one key for them all."""

from functools import partial
from string import ascii_uppercase

from ...questions import Number, Written
from .. import latex
from ..templating import render
from .draws import Draw, Item

RULES = (
    "Answer every question. You may use a calculator. Where there are options, exactly one is right. "
    "Elsewhere show your working, which can earn marks when the answer is wrong."
)
MARKING = (
    "A choice is right or wrong. A number within its tolerance earns full marks. One of the listed mistakes, "
    "or any other single slip in sound working, loses half of the marks, rounded up."
)


def export(title: str, minutes: int, papers: list[list[Draw]]) -> dict[str, bytes]:
    """The PDFs, by what ends their names: a letter for each version, and "key"."""
    versions = dict(zip(ascii_uppercase, papers, strict=False))
    words = {"title": title, "minutes": minutes, "rules": RULES, "marking": MARKING, "scheme": scheme}

    def sources(pictures: latex.Pictures) -> dict[str, str]:
        write = partial(render, "exam.tex", pictures=pictures, **words)
        each = {letter: write(versions={letter: paper}, is_key=False) for letter, paper in versions.items()}
        return each | {"key": write(versions=versions, is_key=True)}

    return latex.to_pdfs(sources)


def scheme(item: Item) -> str:
    """A marker's notes on one answer, as Markdown."""
    if isinstance(item.asked, Written):
        points = "\n".join(f"- **[{marks}]** {point}" for point, marks in item.asked.scheme.items())
        return f"**Model answer.** {item.asked.solution.strip()}\n\n{points}"
    margin = f" ± {item.asked.tolerance:g}" if isinstance(item.asked, Number) and item.asked.tolerance else ""
    mistakes = "\n".join(f"- {value}: {why}" for value, why in item.mistakes)
    return f"**Answer:** {item.key}{margin}\n\n{item.asked.solution.strip()}\n\n{mistakes}"
