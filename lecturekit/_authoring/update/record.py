"""What a folder was given, so that an update can tell its owner's edits from ours."""

import hashlib
import json
import lzma
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..disk import read_if_there
from ..errors import BookError
from ..lecture import Lecture
from ..sources import EARLIER_BOOKS

FILE = ".lecturekit/record.json"
# What matters in a file: a notebook's cells without their outputs, a text, or else a digest.
Essence = list[list[Any]] | str | dict[str, str]


@dataclass(frozen=True)
class Record:
    version: str
    files: dict[str, Essence]
    # During an update: the digest of each file that it will write, and what that file then stems from.
    pending: dict[str, tuple[str, Essence]] = field(default_factory=dict)

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "Record":
        return cls(version("lecturekit"), {name: essence(name, data) for name, data in files.items()})

    def to_bytes(self) -> bytes:
        return f"{json.dumps(asdict(self), indent=0, sort_keys=True)}\n".encode()


def essence(name: str, data: bytes) -> Essence:
    """Running a notebook is no edit, and nor is saving a file with Windows' line ends."""
    with suppress(BookError, UnicodeDecodeError):
        if name.endswith(".ipynb"):
            return [cell.essence for cell in Lecture.parse(data).cells]
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    return {"sha256": digest(data)}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def stored(root: Path) -> Record | None:
    if (content := read_if_there(root / FILE)) is None:
        return None
    try:
        return Record(**json.loads(content))
    except (ValueError, TypeError):
        raise BookError(f"{root / FILE} is damaged. Restore it from git, or from _backups.") from None


def given(root: Path) -> Record:
    """The folder's own record. Versions 0.1 and 0.2 kept none, so the package has theirs."""
    earlier = [
        Record(**json.loads(lzma.decompress(p.read_bytes()))) for p in sorted(EARLIER_BOOKS.glob("*.xz"))
    ]
    own = stored(root)
    unknown = {name for record in earlier for name in record.files} - set(own.files if own else [])
    found = {
        name: essence(name, data) for name in unknown if (data := read_if_there(root / name)) is not None
    }

    def likeness(record: Record, name: str) -> float:
        ours, theirs = _pieces(record.files.get(name, "")), _pieces(found[name])
        return len(ours & theirs) / max(len(ours | theirs), 1)

    record = own or max(earlier, key=lambda record: sum(likeness(record, name) for name in found))
    files = dict(record.files)
    # An `init` never replaces a file, so a folder may hold those of several versions.
    for name in found:
        best = max([record, *earlier] if not own else earlier, key=lambda other: likeness(other, name))
        if likeness(best, name) > 0:
            files[name] = best.files[name]
    for name, (result, source) in record.pending.items():
        if digest(read_if_there(root / name) or b"") == result:
            files[name] = source
    return Record(record.version, files)


def _pieces(content: Essence) -> set[str]:
    parts = (
        content.splitlines()
        if isinstance(content, str)
        else content
        if isinstance(content, list)
        else [content]
    )
    return {str(part) for part in parts if part}
