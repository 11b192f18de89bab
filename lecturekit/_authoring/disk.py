"""Write files whole or not at all, so that a full disk or an interruption leaves no half of one."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .errors import BookError


def write_all(files: Mapping[Path, bytes]) -> None:
    """No file is replaced until every one has been written beside its place."""
    places = {path: path.resolve() for path in files}
    drafts = {path: place.with_name(f".{place.name}.part") for path, place in places.items()}
    try:
        for path, draft in drafts.items():
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[path])
            if path.is_file():
                shutil.copymode(path, draft)
        for path, draft in drafts.items():
            draft.replace(places[path])
    except OSError as error:
        raise BookError(f"cannot write {path}: {error.strerror}.") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def write_new(files: Mapping[str, bytes], folder: Path) -> tuple[list[str], list[str]]:
    """Write the files that `folder` lacks. Return their names, and those of the files that differ there."""
    written = [name for name in files if not os.path.lexists(folder / name)]
    write_all({folder / name: files[name] for name in written})
    kept = (name for name in files if name not in written)
    return written, [name for name in kept if read_if_there(folder / name) != files[name]]


def read_if_there(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError as error:
        raise BookError(f"{path} cannot be read: {error.strerror}.") from None


def refuse_to_replace(paths: list[Path], *, force: bool) -> None:
    """Somebody may hold printed copies of what is there."""
    if not force and (taken := [str(path) for path in paths if os.path.lexists(path)]):
        raise BookError(f"{', '.join(taken)} would be replaced. Choose another name, or add --force.")
