"""A problem sheet, and an assistant's copy of it with the hints and solutions."""

import re
from dataclasses import dataclass
from pathlib import Path

from . import disk, latex, markdown, numbering, origin, schedule
from .edition import Edition, Entry
from .errors import BookError
from .lecture import Block, Cell
from .pictures import self_contained
from .templating import render
from .term import Sheet


@dataclass(frozen=True)
class _Problem:
    """The parts of an exercise, in LaTeX."""

    title: str
    statement: str
    equations: list[tuple[str, str]]
    starter: str
    help: list[tuple[str, str]]


def chosen(edition: Edition, name: str, exercises: list[str]) -> Sheet:
    """The sheet with these exercises, or else the one of this name in the term's file."""
    if exercises:
        return Sheet(name, [edition.names.exercises(text, by_number=True) for text in exercises])
    if found := [sheet for sheet in edition.term.sheets if sheet.name == name]:
        return found[0]
    known = ", ".join(sheet.name for sheet in edition.term.sheets) or "none"
    raise BookError(
        f"term.yml has no sheet called {name} (it has {known}). "
        "Or name the sheet and then its exercises: lecturekit sheet week1 1.1 1.2:1,3"
    )


def write(edition: Edition, sheet: Sheet, folder: Path, *, force: bool) -> list[Path]:
    stem = f"sheet-{sheet.name}" if sheet.name.isdecimal() else re.sub(r"[^\w.-]+", "-", sheet.name)
    paths = [folder / f"{stem}.pdf", folder / f"{stem}-solutions.pdf"]
    disk.refuse_to_replace(paths, force=force)
    numbers: dict[str, set[int]] = {}
    for named in sheet.exercises:
        numbers.setdefault(named.page, set()).update(schedule.numbers(edition, named))
        if not numbers[named.page]:
            raise BookError(f"Lecture {edition.entries[named.page]} has no cell tagged exercise.")

    def sources(pictures: latex.Pictures) -> dict[str, str]:
        values = {
            "title": edition.title,
            "name": schedule.sheet_title(sheet.name),
            "due": sheet.due,
            "credit": origin.credit(edition),
            "lectures": [_lecture(edition, edition.entries[p], n, pictures) for p, n in numbers.items()],
        }
        return {
            f"copy-{full:d}": render("sheet.tex", **values, with_solutions=full) for full in (False, True)
        }

    disk.write_all(dict(zip(paths, latex.to_pdfs(sources).values(), strict=True)))
    return paths


def shown_on_the_site(edition: Edition, sheet: Sheet) -> int:
    """How many of a sheet's solutions a build would publish today."""
    asked = {(named.page, number) for named in sheet.exercises for number in schedule.numbers(edition, named)}
    return sum(edition.term.solution_day(*exercise) <= edition.today for exercise in asked)


def _lecture(
    edition: Edition, entry: Entry, numbers: set[int], pictures: latex.Pictures
) -> dict[str, object]:
    lecture = self_contained(edition, entry.page, entry.for_staff)

    def convert(text: str) -> str:
        return latex.to_latex(numbering.text(edition, entry.page, text), pictures)

    def worked(cell: Cell) -> str:
        if cell.kind != "code":
            return convert(cell.unfolded(lambda fold: f"\n\n{fold.body}\n\n"))
        parts = [latex.verbatim(cell.code), latex.verbatim(cell.printed) if cell.printed.strip() else ""]
        parts += [pictures.include(f.png, f.width) + latex.escape(f.caption) for f in cell.figures]
        return "\n".join([r"\leavevmode", *parts, *map(pictures.include, cell.plain_pictures)])

    def problem(number: int, block: Block) -> _Problem:
        cell = block.cell
        # "(3) of lecture 2.1" is another lecture's equation.
        cited = re.findall(r"(?<![\w)])\((\d+)\)(?! (?:of|in|from) +;)", markdown.plain_words(cell.statement))
        solution = [("Solution", "\n\n".join(map(worked, block.solution)))] if block.solution else []
        return _Problem(
            convert(cell.title or f"Exercise {number}"),
            convert(cell.statement),
            [(tag, convert(f"$$\n{tex}\n$$")) for tag, tex in lecture.equations if tag in cited],
            "".join(latex.verbatim(starter.source) for starter in block.starter),
            [(re.sub(r"<[^>]*>", "", fold.label), convert(fold.body)) for fold in cell.folds] + solution,
        )

    blocks = lecture.boxes("exercise")
    return {
        "title": str(entry),
        "macros": latex.split_macros(markdown.without_code(lecture.prose))[0],
        "problems": [problem(number, blocks[number - 1]) for number in sorted(numbers)],
    }
