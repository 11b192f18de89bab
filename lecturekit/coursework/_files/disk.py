"""Read files within a limit, and write them so that an interruption leaves the old version whole."""

import contextlib
import hashlib
import io
import json
import os
import re
import uuid
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .errors import CourseError

MEGABYTE = 2**20
NOTEBOOK_LIMIT = 20 * MEGABYTE


def read_bytes(path: Path, limit: int) -> bytes:
    if not path.is_file():
        raise CourseError(f"{path} is not a file." if path.exists() else f"{path} does not exist.")
    if path.stat().st_size > limit:
        raise CourseError(f"{path} is larger than the limit of {limit // MEGABYTE} MB.")
    return path.read_bytes()


def write_bytes(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Replace ``path`` whole or not at all. ``durable`` waits for the disk, for what the ledger will cite."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise CourseError(f"{path} could not be written: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise CourseError(f"{path} is damaged ({error}). Restore it from a backup.") from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """An archive in which scripts are executable, and whose bytes depend only on ``files``."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def safe_name(text: str) -> str:
    """A file name that stays in its folder on every system, and differs whenever ``text`` does."""
    plain = re.sub(r"[^a-z0-9_-]", "_", text)[:60]
    reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain)
    return plain if plain == text and not reserved else f"{plain}-{fingerprint(text.encode())[:8]}"
