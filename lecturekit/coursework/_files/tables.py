"""CSV files and workbooks, as spreadsheets really save them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from .._identity import squash
from .disk import MEGABYTE, read_bytes
from .errors import CourseError, notices
from .text import decode, sample

_LIMIT = 20 * MEGABYTE
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        """The text in a column, without padding or a spreadsheet's guard against reformatting."""
        if column is None or column >= len(self.cells):
            return ""
        text = " ".join(re.sub("[\0\u200b]", "", self.cells[column]).split())
        guarded = re.fullmatch(r"""="([^"]*)"|'([\d=+@-].*)""", text)
        return guarded[guarded.lastindex or 0] if guarded else text

    def lines(self, column: int | None) -> list[str]:
        """The same, for a cell whose line breaks mean something."""
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return [text for line in cell.splitlines() if (text := Row(self.line, [line])[0])]

    def __setitem__(self, column: int, text: str) -> None:
        self.cells += [""] * (column + 1 - len(self.cells))
        self.cells[column] = text


@dataclass
class Table:
    """Every row of a file, with what is needed to write it back in the same form."""

    path: Path
    rows: list[Row]
    header: Row
    delimiter: str = ","
    encoding: str = "utf-8"
    preamble: str = ""
    newline: str = "\r\n"

    def column(self, *names: str) -> int | None:
        """The column with the first of ``names`` that occurs. Case, spacing and accents do not matter."""
        for name in names:
            found = [i for i, cell in enumerate(self.header.cells) if squash(cell) == squash(name)]
            if len(found) > 1 and any(row[found[0]] != row[i] for row in self.body for i in found):
                raise self.error(self.header, f"two columns are called {name!r}. Rename or delete one.")
            if found:
                return found[0]
        return None

    @cached_property
    def body(self) -> list[Row]:
        """The rows below the header, less blank ones and repeats of the header."""
        return list(self._body())

    def _body(self) -> Iterator[Row]:
        width = max(i for i, cell in enumerate(self.header.cells) if cell.strip()) + 1
        headings = [squash(cell) for cell in self.header.cells[:width]]
        for row in self.rows:
            if row.line <= self.header.line or not "".join(row.cells).strip():
                continue
            if "".join(row.cells[width:]).strip():
                raise self.error(
                    row, f"more cells than headings. Quote any cell that holds {self.delimiter!r}."
                )
            if any(squash(row[i]) != heading for i, heading in enumerate(headings)):
                yield row

    def number(self, row: Row, column: int) -> float:
        """Read a mark, written with a decimal point or comma."""
        text = unicodedata.normalize("NFKC", row[column])
        if not re.fullmatch(r"\+?(\d+([.,]\d*)?|[.,]\d+)([Ee][+-]\d\d)?", text):
            raise self.error(row, f"{row[column]!r} is not a mark. Write a number such as 2.5.")
        return float(text.replace(",", "."))

    def error(self, row: Row, problem: str) -> CourseError:
        return CourseError(f"{self.path}, line {row.line}: {problem}")

    def part(self, rows: Iterable[Row], columns: Sequence[int]) -> "Table":
        """The header and these rows, in these columns."""
        kept = [
            Row(r.line, [r.cells[i] if i < len(r.cells) else "" for i in columns])
            for r in (self.header, *rows)
        ]
        return replace(self, rows=kept, header=kept[0])

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter, lineterminator=self.newline).writerows(
            row.cells for row in self.rows
        )
        return (self.preamble + text.getvalue()).encode(self.encoding, "xmlcharrefreplace")


def read_table(
    path: Path, is_header: Callable[[list[str]], bool], wanted: str, encoding: str | None = None
) -> Table:
    """Read the table whose header, as squashed headings, satisfies ``is_header``, below any title rows."""
    data = read_bytes(path, _LIMIT)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise CourseError(f"{path} is an old or encrypted workbook. Save the sheet as CSV or .xlsx.")
    if data.startswith(b"PK\x03\x04"):
        table = _from_workbook(path, data, is_header)
    else:
        table = _from_text(path, data, is_header, encoding)
    if table is None:
        raise CourseError(f"{path} has no header row with {wanted}.")
    return table


def _header(rows: list[Row], is_header: Callable[[list[str]], bool]) -> Row | None:
    # A title such as "Student ID" on a line of its own is narrower than the real header.
    headers = [row for row in rows[:50] if is_header([squash(cell[:200]) for cell in row.cells])]
    return max(headers, key=_width, default=None)


def _from_workbook(path: Path, data: bytes, is_header: Callable[[list[str]], bool]) -> Table | None:
    from .workbooks import read_workbook

    tables = {}
    for title, lines in read_workbook(path, data).items():
        rows = [Row(line, cells) for line, cells in enumerate(lines, 1)]
        if header := _header(rows, is_header):
            for row in rows:
                row.cells += [""] * (len(header.cells) - len(row.cells))
            tables[title] = Table(path, rows, header)
    if len(tables) > 1:
        raise CourseError(
            f"{path} has several sheets that could be meant: {', '.join(tables)}. Save the right one as CSV."
        )
    return next(iter(tables.values()), None)


def _from_text(
    path: Path, data: bytes, is_header: Callable[[list[str]], bool], chosen: str | None
) -> Table | None:
    try:
        text, encoding = decode(data, None if data.startswith(codecs.BOM_UTF8) else chosen, sure=True)
    except CourseError as error:
        raise CourseError(
            f"{path} cannot be read: {error}. Save it as CSV UTF-8, or give --encoding."
        ) from None
    guessed = not chosen and not encoding.lower().startswith("utf")
    if guessed and not text.isascii():
        notices.warning(
            f"{path} was read as {encoding}, which gives {sample(text)}. "
            "If that is wrong, save it as CSV UTF-8 or give --encoding."
        )
    preamble = "".join(re.findall(r"\A\ufeff*(?:sep=.\r?\n)?", text))
    text = text[len(preamble) :].rstrip("\x1a\x00")
    newline = next((ending for ending in ("\r\n", "\n", "\r") if ending in text), "\n")

    readings = []
    for delimiter in ",;\t|":
        rows, fault = _split(text, delimiter, first_line=1 + preamble.count("\n"))
        if header := _header(rows, is_header):
            readings.append((Table(path, rows, header, delimiter, encoding, preamble, newline), fault))
    if not readings:
        return None
    table, fault = max(readings, key=lambda reading: _width(reading[0].header))
    if fault:
        raise CourseError(f"{path}, line {fault}: a quotation mark is never closed.")
    return table


def _width(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _split(text: str, delimiter: str, first_line: int) -> tuple[list[Row], int | None]:
    """Return the rows, and the line of an open quotation mark that swallowed the rest, if there is one."""
    csv.field_size_limit(_LIMIT)
    end = "\x1e"
    reader = csv.reader(
        [*io.StringIO(text, newline=""), end], delimiter=delimiter, skipinitialspace=f'{delimiter} "' in text
    )
    rows, line = [], first_line
    for cells in reader:
        rows.append(Row(line, cells))
        line = first_line + reader.line_num
    return rows[:-1], None if rows[-1].cells == [end] else rows[-1].line


def to_sheet(rows: Iterable[Sequence[object]], path: Path) -> bytes:
    """A workbook if ``path`` names one, or else UTF-8 that Excel recognises. No text becomes a formula."""
    if path.suffix.lower() == ".xlsx":
        from .workbooks import to_workbook

        return to_workbook(rows)
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip(" \n").startswith(_FORMULA) else text
