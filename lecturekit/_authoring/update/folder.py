"""The files of an edition's folder: what `init` writes, and what an update changes."""

import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

import yaml
from packaging.version import Version

from .. import disk, downloads, origin, term, wheel
from ..errors import BookError
from ..lecture import Lecture
from ..sources import EARLIER_BOOKS, OWN_STYLES
from . import record
from .record import Essence, Record, essence

_SCAFFOLDING = {".gitignore": "gitignore", ".github/workflows/publish.yml": "publish.yml"}
_FIRST_STYLES = re.compile(r"book/_static/book\.(css|js|sty)")  # which version 0.1 copied into each folder


@dataclass
class Plan:
    """What an update will do. A file that maps to None is removed."""

    root: Path
    before: Record
    after: Record
    files: dict[str, bytes | None] = field(default_factory=dict)
    changes: dict[str, list[str]] = field(default_factory=dict)  # the files, by what happens to them
    conflicts: list[str] = field(default_factory=list)
    to_refresh: list[str] = field(default_factory=list)

    def change(self, how: str, name: str, content: bytes | None) -> None:
        self.files[name] = content
        self.changes.setdefault(how, []).append(name)


def new_files() -> dict[str, bytes]:
    """The book, and what publishes it. The workflow installs the wheel, since no index has the package."""
    sources = downloads.source_files(downloads.packaged_edition())
    kit = Path(__file__).parents[1] / "scaffolding"
    return {
        **sources,
        **{name: (kit / kept_as).read_bytes() for name, kept_as in _SCAFFOLDING.items()},
        f".lecturekit/{wheel.file_name()}": wheel.pack(sources, is_whole=True),
    }


def init(root: Path) -> tuple[list[str], list[str]]:
    """Write the files that the folder lacks. Return their names, and those of the files that differ there."""
    files = new_files()
    differing = {n for n, data in files.items() if disk.read_if_there(root / n) not in (None, data)}
    noted = Record.of({name: data for name, data in files.items() if name not in differing})
    written, kept = disk.write_new({**files, record.FILE: noted.to_bytes()}, root)
    return written, [name for name in kept if name != record.FILE]


def plan(root: Path) -> Plan:
    if not (root / "_toc.yml").is_file():
        raise BookError(f"{root.resolve()} has no _toc.yml. Name the folder that holds the book.")
    if origin.is_clone(root):
        raise BookError(f"{root.resolve()} is a clone, which git brings up to date.")
    if not EARLIER_BOOKS.is_dir():
        raise BookError(
            "this lecturekit came from an edition's site, and lacks part of the book. Install the original."
        )
    new = new_files()
    made = Plan(root, record.given(root), Record.of(new))
    if Version(made.before.version) > Version(made.after.version):
        raise BookError(f"{root} is of version {made.before.version}. Upgrade lecturekit first.")
    base = made.before.files
    old_folders = {posixpath.dirname(name) for name in base if not name.startswith(".")}
    for name, data in new.items():
        folder = posixpath.dirname(name)
        if (mine := disk.read_if_there(root / name)) is None:
            is_deleted = name in base or (folder in old_folders and not (root / folder).is_dir())
            if not is_deleted:
                made.change("Add", name, data)
        elif name != "_toc.yml" and mine != data:
            _revise(made, name, base.get(name), mine, data)
    if (root / term.FILE).is_file():
        made.conflicts += [
            f"{name}: its exercises have changed. See that {term.FILE} still names those that you mean."
            for name, data in made.files.items()
            if data
            and isinstance(base.get(name), list)
            and _exercises(data) != _exercises((root / name).read_bytes())
        ]
    toc = _revise_contents(made, new["_toc.yml"].decode())
    for name in sorted(base.keys() - new.keys()):
        if (mine := disk.read_if_there(root / name)) is not None and name.rpartition(".")[0] not in toc:
            _retire(made, name, base[name], mine)
    return made


def carry_out(made: Plan) -> Path | None:
    """Return the backup. If this is killed, the record tells a second run which files are done."""
    root, backup = made.root, None
    contents = {name: disk.read_if_there(root / name) for name in [*made.files, record.FILE]}
    if made.files:
        backup = root / "_backups" / f"before-{made.after.version}-{datetime.now():%Y%m%d-%H%M%S-%f}.zip"
        disk.write_all(
            {backup: wheel.zipped({name: data for name, data in contents.items() if data is not None})}
        )
    written = {name: data for name, data in made.files.items() if data is not None}
    pending = {
        n: (record.digest(data), made.after.files[n]) for n, data in written.items() if n in made.after.files
    }
    disk.write_all({root / record.FILE: replace(made.before, pending=pending).to_bytes()})
    disk.write_all({root / name: data for name, data in written.items()})
    for name in made.files.keys() - written.keys():
        (root / name).unlink()
        shutil.rmtree((root / name).with_name("__pycache__"), ignore_errors=True)
        with suppress(OSError):  # unless it still holds something
            os.removedirs((root / name).parent)
    disk.write_all({root / record.FILE: made.after.to_bytes()})
    return backup


def _revise(made: Plan, name: str, base: Essence | None, content: bytes, data: bytes) -> None:
    from . import merging

    mine, new = essence(name, content), made.after.files[name]
    if mine == base:
        if mine != new or (isinstance(new, list) and made.before.version != made.after.version):
            made.change("Replace", name, data)  # a new version's outputs may differ, though its cells do not
    elif new in (base, mine):
        return
    elif isinstance(base, list) and isinstance(mine, list):
        merged, conflicts = merging.merge_notebook(base, Lecture.parse(content), ours := Lecture.parse(data))
        made.change("Merge", name, merged.to_bytes())
        made.conflicts += [f"{name}: {conflict}" for conflict in conflicts]
        if [cell.source for cell in merged.of_kind("code")] != [cell.source for cell in ours.of_kind("code")]:
            made.to_refresh.append(name)
    elif (
        isinstance(base, str)
        and isinstance(mine, str)
        and (text := merging.merge_text(base, mine, str(new))) is not None
        and _parses(name, text)
    ):
        made.change("Merge", name, text.encode())
    else:
        _set_beside(made, name, data)


def _revise_contents(made: Plan, new: str) -> set[str]:
    """Return the pages that the contents will list."""
    from . import contents

    def exists(page: str) -> bool:
        return any(
            name in made.files or (made.root / name).is_file() for name in (f"{page}.ipynb", f"{page}.md")
        )

    base, mine = made.before.files.get("_toc.yml"), essence("_toc.yml", (made.root / "_toc.yml").read_bytes())
    if not (isinstance(mine, str) and _parses("_toc.yml", mine)):
        raise BookError(f"{made.root / '_toc.yml'} is not valid YAML. Mend it first.")
    if mine == base and all(map(exists, contents.listed(new))):
        merged: str | None = new
    else:
        merged = contents.with_new_pages(str(base), mine, new, exists) if base else None
    if merged is None and new != mine:
        _set_beside(made, "_toc.yml", new.encode())
    elif merged and merged != mine:
        made.change("Replace" if merged == new else "Merge", "_toc.yml", merged.encode())
    return contents.listed(merged or mine)


def _retire(made: Plan, name: str, base: Essence, content: bytes) -> None:
    """This version no longer has the file."""
    mine = essence(name, content)
    if mine == base:
        made.change("Remove", name, None)
    elif name.startswith("book/_ext/"):
        made.change("Remove", name, None)
        made.conflicts.append(f"{name}: the package's extension replaces it. Your copy is in the backup.")
    elif (style := _FIRST_STYLES.fullmatch(name)) and isinstance(base, str) and isinstance(mine, str):
        own, known = f"{OWN_STYLES}.{style[1]}", set(_rules(base))
        there = (disk.read_if_there(made.root / own) or b"").decode(errors="replace")
        rules = "".join(rule for rule in _rules(mine) if rule not in known and rule not in there)
        made.change("Carry your styles to", own, f"{there}{rules}".encode())
        made.change("Remove", name, None)


def _exercises(notebook: bytes) -> list[str | None]:
    return [block.cell.title for block in Lecture.parse(notebook).boxes("exercise")]


def _rules(text: str) -> Iterator[str]:
    """The runs of lines in which the braces balance."""
    rule = ""
    for line in f"{text.rstrip()}\n".splitlines(keepends=True):
        rule += line
        if rule.count("{") == rule.count("}") and not line.rstrip().endswith(","):
            yield rule
            rule = ""
    yield rule


def _set_beside(made: Plan, name: str, data: bytes) -> None:
    made.files[f"{name}.new"] = data
    made.conflicts.append(f"{name}: yours is kept as it is. This version's is beside it, as {name}.new.")


def _parses(name: str, text: str) -> bool:
    try:
        if name.endswith(".yml"):
            yaml.safe_load(text)
        elif name.endswith(".py"):
            compile(text, name, "exec")
    except (yaml.YAMLError, SyntaxError):
        return False
    return True
