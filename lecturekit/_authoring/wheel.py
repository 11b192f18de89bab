"""Pack the running package back into a wheel, so that a site can offer the code that it was built with.

A build backend would need the repository, and a book made by ``lecturekit init`` has none.
"""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution, version

from .sources import EARLIER_BOOKS, PACKAGE, files_in

_WHEEL = "Wheel-Version: 1.0\nGenerator: lecturekit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def file_name() -> str:
    return f"lecturekit-{version('lecturekit')}-py3-none-any.whl"


def pack(book: Mapping[str, bytes], *, is_whole: bool) -> bytes:
    """A wheel that carries these sources of a book.

    The earlier books hold what an edition may have left out, so only the whole book's wheel has them.
    """
    installed = distribution("lecturekit")
    stem = f"lecturekit-{installed.version}"
    files = {
        name.as_posix(): (PACKAGE.parent / name).read_bytes()
        for name in files_in(PACKAGE.parent, "lecturekit")
        if "_book" not in name.parts
        and name.suffix != ".ipynb"
        and (is_whole or not (PACKAGE.parent / name).is_relative_to(EARLIER_BOOKS))
    }
    files |= {f"lecturekit/_book/{name}": data for name, data in book.items()}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()

    record = [f"{name},sha256={_hash(data)},{len(data)}" for name, data in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "\n".join([*record, f"{stem}.dist-info/RECORD,,", ""]).encode()
    return zipped(files)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """It has no dates, so the same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(
                entry, data, zipfile.ZIP_STORED if name.endswith(".whl") else zipfile.ZIP_DEFLATED
            )
    return packed.getvalue()


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
