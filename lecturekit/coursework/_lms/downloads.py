"""The files in a folder or a zip of submissions. Their names are only ever read, never used as paths."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from .._files.disk import MEGABYTE, NOTEBOOK_LIMIT
from .._files.errors import CourseError

ARCHIVE_LIMIT = 2048 * MEGABYTE
MAX_FILES = 10_000
_MAX_INSIDE = 10  # notebooks in one student's zip
_TOO_LARGE = f"it is larger than the limit of {NOTEBOOK_LIMIT // MEGABYTE} MB"


@dataclass(frozen=True)
class Download:
    name: str  # relative to the folder or archive, with forward slashes
    data: bytes
    problem: str = ""
    modified: datetime | None = None


def downloads(source: Path, *, open_zips: bool = True) -> Iterator[Download]:
    if not source.exists():
        raise CourseError(f"{source} does not exist.")
    if source.is_dir():
        files = _from_folder(source)
    elif source.suffix.lower() == ".zip":
        files = _from_archive(source)
    else:
        files = iter([_from_file(source.resolve(), source.name)])
    allowance = ARCHIVE_LIMIT
    for file in files:
        if file.problem or not open_zips or not file.name.lower().endswith(".zip"):
            yield file
            continue
        for inner in _notebooks_inside(file):
            if (allowance := allowance - len(inner.data)) < 0:
                raise CourseError(
                    f"The zips inside {source} unpack to more than {ARCHIVE_LIMIT // MEGABYTE} MB."
                )
            yield inner


def _notebooks_inside(file: Download) -> Iterator[Download]:
    """Students zip their work, and some browsers do it for them. A zip inside that is left shut."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        yield replace(file, problem="it is not a whole zip archive")
        return
    names = [(entry, _entry_name(entry)) for entry in archive.infolist()]
    notebooks = [(e, name) for e, name in names if name.lower().endswith(".ipynb") and not _is_clutter(name)]
    if not 0 < len(notebooks) <= _MAX_INSIDE:
        count = f"more than {_MAX_INSIDE} notebooks" if notebooks else "no notebook"
        yield replace(file, problem=f"it is a zip that holds {count}")
        return
    for entry, name in notebooks:
        yield replace(_from_entry(archive, entry, f"{file.name}/{name}"), modified=file.modified)


def _is_clutter(name: str) -> bool:
    parts = [part for part in name.split("/") if part not in (".", "..")]
    return any(part.startswith(".") or part in ("__MACOSX", "__pycache__", "Thumbs.db") for part in parts)


def _from_folder(folder: Path) -> Iterator[Download]:
    names = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        names += [
            (Path(parent) / name).relative_to(folder).as_posix() for name in files if not _is_clutter(name)
        ]
        if len(names) > MAX_FILES:
            raise CourseError(f"{folder} holds more than {MAX_FILES:,} files. Is it the right folder?")
    for name in sorted(names):
        yield _from_file(folder / name, name)


def _from_file(path: Path, name: str) -> Download:
    name = name.encode(errors="replace").decode()
    try:
        if path.is_symlink() or not path.is_file():
            return Download(name, b"", "it is a link, not a file")
        if path.stat().st_size > NOTEBOOK_LIMIT:
            return Download(name, b"", _TOO_LARGE)
        return Download(
            name, path.read_bytes(), modified=datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        )
    except OSError as error:
        return Download(name, b"", f"it cannot be read ({error.strerror})")


def _from_archive(path: Path) -> Iterator[Download]:
    too_large = CourseError(
        f"{path} is past the limit of {ARCHIVE_LIMIT // MEGABYTE} MB unpacked or {MAX_FILES:,} files. "
        "Grade it in parts."
    )
    if path.stat().st_size > ARCHIVE_LIMIT:
        raise too_large
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise CourseError(f"{path} is not a whole zip archive. Download it again.") from None
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        # An entry past the limit is never unpacked, and must not hold up everyone else's.
        unpacked = sum(entry.file_size for entry in entries if entry.file_size <= NOTEBOOK_LIMIT)
        if len(entries) > MAX_FILES or unpacked > ARCHIVE_LIMIT:
            raise too_large
        for entry in entries:
            if not _is_clutter(name := _entry_name(entry)):
                yield _from_entry(archive, entry, name)


def _from_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> Download:
    if entry.file_size > NOTEBOOK_LIMIT:
        return Download(name, b"", _TOO_LARGE)
    try:
        with archive.open(entry) as file:
            return Download(name, file.read(NOTEBOOK_LIMIT + 1))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        return Download(name, b"", "it is damaged or encrypted in the archive")


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    try:  # many archivers write UTF-8 without saying so
        return name if entry.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name
