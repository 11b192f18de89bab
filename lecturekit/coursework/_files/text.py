"""Bytes to text."""

import math
import re

from .errors import CourseError

# What spreadsheets and editors save. Among all that chardet knows, a short list of names is often misread.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp1257", "cp850", "mac_roman"),
    *("cp932", "cp949", "gb18030", "big5"),
)
# chardet's confidence in a list of names is always low, so go by its lead over the next reading.
_LEAD = 1.6
_ENOUGH = 10  # bytes beyond ASCII, below which no lead means anything
# Windows-1252, the commonest by far, never has that lead, and is believed unless it gives something odd.
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7fÀ-ÏÑ-ÖØ-Üß-ïñ-öø-ü\u2019“”\u2013]|[^\x00-\x7f]{3}|õ(?!e)|[òÈ]\w|\w[“”\u2013]\w"
)


def decode(data: bytes, encoding: str | None = None, *, sure: bool = False) -> tuple[str, str]:
    """Return the text and its encoding, which is detected unless it is given. ``sure`` refuses to guess."""
    import chardet

    if not encoding:
        ranked = chardet.detect_all(
            data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS
        )
        encoding = ranked[0]["encoding"]
        if sure and encoding and not encoding.lower().startswith("utf"):
            lead = _LEAD if sum(byte > 127 for byte in data) >= _ENOUGH else math.inf
            close = [each for each in ranked if each["confidence"] >= ranked[0]["confidence"] / lead]
            _require_one_reading(data, [name for each in close if (name := each["encoding"])])
    try:
        return data.decode(encoding or "utf-8"), encoding or "utf-8"
    except (UnicodeError, LookupError):
        raise CourseError(f"it is not text in {encoding}" if encoding else "it is not text") from None


def _require_one_reading(data: bytes, encodings: list[str]) -> None:
    readings: dict[str, str] = {}
    for encoding in encodings:
        readings.setdefault(data.decode(encoding, "replace"), encoding)
    if (best := next(iter(readings))) == data.decode("cp1252", "replace") and not _NOT_WESTERN.search(best):
        return
    if len(readings) > 1:
        shown = [f"{encoding} gives {sample(text)}" for text, encoding in readings.items()]
        raise CourseError(f"it is not UTF-8, and its encoding is in doubt ({'; '.join(shown[:4])})")


def sample(text: str) -> str:
    """The first few cells that depend on the encoding."""
    cells = dict.fromkeys(cell.strip()[:30] for cell in re.split(r'[,;"\t\r\n]', text) if not cell.isascii())
    return ", ".join(map(repr, list(cells)[:3]))
