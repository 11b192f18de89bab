"""The notebook that a reader gets: it runs from the top without showing an answer or stopping at a claim."""

from dataclasses import replace

from .lecture import Cell, Fold, Lecture

_INVITATION = (
    "*This copy is yours to change. Choose Run All, then alter a setting or a seed and run the cells "
    "below it again. The text describes the book's own settings, so your numbers will move away from it.*"
)


def for_reader(lecture: Lecture, credit: str = "") -> Lecture:
    cells: list[Cell] = []
    for block in lecture.blocks:
        # Colab folds code by its own mark.
        folded = {"cellView": "form"} if block.cell.only_draws else {}
        cells += [replace(block.cell, metadata={**block.cell.metadata, **folded}), *block.starter]
        if block.solution:
            worked = Fold("Solution", "\n\n".join(map(_as_text, block.solution)))
            cells.append(Cell.prose(str(worked), f"lk-solution-{block.cell.number}"))
    first_code = next((index for index, cell in enumerate(cells) if cell.kind == "code"), None)
    if first_code is not None:
        cells.insert(first_code, Cell.prose(_INVITATION, "lk-invitation"))
    return lecture.with_cells([*cells, *([Cell.prose(credit, "lk-credit")] if credit else [])])


def with_first_code(notebook: Lecture, code: str) -> Lecture:
    cell = Cell(0, "code", code, other={"id": "install"})
    return notebook.with_cells([*notebook.cells[:1], cell, *notebook.cells[1:]])


def _as_text(cell: Cell) -> str:
    if cell.kind != "code":
        return cell.with_attachments_inline().unfolded(lambda fold: fold.body)
    parts = [f"```python\n{cell.code}\n```"]
    if cell.printed:
        parts.append(f"```text\n{cell.printed}\n```")
    for figure in cell.figures:
        alt = figure.alt.replace("[", "(").replace("]", ")")
        parts.append(f"![{alt}](data:image/png;base64,{figure.png})\n\n{figure.caption}")
    parts += [f"![](data:image/png;base64,{png})" for png in cell.plain_pictures]
    return "\n\n".join(parts)
