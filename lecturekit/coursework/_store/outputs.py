"""Where a command may write what it makes."""

from collections.abc import Mapping
from pathlib import Path

from .._files.disk import write_bytes
from .._files.errors import CourseError

_KEPT = ("course.json", "course.db", "course.db-journal", ".lock", "assignments", "backup", "release")


def write_new(files: Mapping[Path, bytes], *, force: bool, source: Path | None = None) -> None:
    """Write a command's outputs. They replace nothing unless forced, and never a course or their source."""
    for path in files:
        real = path.resolve()
        for folder in real.parents:
            part = real.relative_to(folder).parts[0]
            if part.casefold().rstrip(". ") in _KEPT and (folder / "course.db").exists():
                raise CourseError(
                    f"{path} was not written: {part} belongs to the course. Choose another name."
                )
        if source and path.exists() and path.samefile(source):
            raise CourseError(f"{path} is the sheet that was downloaded. Choose another name for the output.")
        if path.exists() and not force:
            raise CourseError(f"{path} exists, and may hold your work. Choose another name, or add --force.")
    for path, data in files.items():
        write_bytes(path, data)
