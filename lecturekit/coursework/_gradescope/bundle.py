"""Pack an assignment, this very package and the scripts that Gradescope expects into one zip."""

import json
import re
import sys
from collections.abc import Sequence
from importlib.metadata import requires, version
from pathlib import Path

from .._files.disk import zipped
from .._identity import id_key
from .._store.assignment import Assignment

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]


def autograder_zip(
    assignment: Assignment, *, timeout: float, memory: int, visibility: str, install: Sequence[str]
) -> bytes:
    frame, roster = assignment.frame, assignment.course.roster
    settings = {
        "name": assignment.name,
        "course": frame.course,
        "handouts": len(frame.handouts),
        "files": list(frame.files),
        "ids": {id_key(s.email): s.id for s in roster if roster.with_email(s.email) == s},
        "timeout": timeout,
        "memory": memory,
        "visibility": visibility,
    }
    # The versions installed here, so that the same code on the same data gives the same marks.
    base = [re.split(r"[^\w-]", line)[0] for line in requires("lecturekit") or [] if "extra" not in line]
    pins = [f"{name}=={version(name)}" for name in (*base, "chardet", "psutil")]
    pins += ["py-landlock", "pyseccomp"]  # which only an instructor on Linux has
    files = {name: (_HERE / name).read_text("utf-8").encode() for name in ("setup.sh", "run_autograder")}
    files |= {
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}".encode(),
        "requirements.txt": "\n".join([*pins, *install, ""]).encode(),
        "assignment/settings.json": json.dumps(settings, indent=1).encode(),
        "assignment/master.ipynb": frame.master.data,
        **{f"assignment/handout-{number}.ipynb": data for number, data in enumerate(frame.handouts)},
        **{f"assignment/data/{name}": data for name, data in frame.files.items()},
    }
    for path in sorted(_PACKAGE.rglob("*")):
        inside = path.relative_to(_PACKAGE.parent)
        if path.is_file() and not {"_book", "__pycache__"} & set(inside.parts):
            files[inside.as_posix()] = path.read_bytes()
    return zipped(files)
