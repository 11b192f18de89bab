"""``lecturekit notebooks``, ``init`` and ``update``: write the book into a folder, and keep it up to date."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from ._errors import require_extra

_MOST_LISTED = 12


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    for name, about, run in [
        ("notebooks", "write a reader's copy of the lectures and assignments", _notebooks),
        ("init", "write the book's sources, to make an edition of your own", _init),
    ]:
        parser = add_parser(
            name, help=about, description=f"{about.capitalize()}. No existing file is changed."
        )
        parser.add_argument("directory", type=Path, metavar="DIR")
        parser.set_defaults(run=run)
    update = add_parser(
        "update",
        help="bring an edition up to the installed version",
        description="Bring an edition up to the installed version. Your edits are kept, and so is a backup.",
    )
    update.add_argument(
        "directory", nargs="?", type=Path, default=Path(), metavar="DIR", help="the edition (default: here)"
    )
    update.add_argument("--dry-run", action="store_true", help="list every change, and make none")
    update.set_defaults(run=_update)


def _init(arguments: argparse.Namespace) -> None:
    from .._authoring.update import folder

    _report(*folder.init(arguments.directory), arguments.directory)


def _notebooks(arguments: argparse.Namespace) -> None:
    from .._authoring import disk, downloads

    files = downloads.reader_files(downloads.packaged_edition())
    _report(*disk.write_new(files, arguments.directory), arguments.directory)


def _report(written: list[str], kept: list[str], directory: Path) -> None:
    print(f"Wrote {len(written)} files. The lectures are in {directory / 'notebooks'}")
    for name in kept:
        print(f"Kept your own {name}")


def _update(arguments: argparse.Namespace) -> None:
    require_extra("book", "nbdime")
    from .._authoring.update import folder

    plan = folder.plan(arguments.directory)
    for how, names in plan.changes.items():
        if len(names) > _MOST_LISTED and how != "Merge" and not arguments.dry_run:
            print(f"{how} {len(names)} files. --dry-run lists them.")
        else:
            print("\n".join(f"{how} {name}" for name in names))
    for conflict in plan.conflicts:
        print(f"Conflict in {conflict}")
    asks = plan.files and not arguments.dry_run and sys.stdin.isatty()
    declined = asks and input("Go ahead? [y/N] ").strip().lower() not in ("y", "yes")
    if declined or (plan.files and arguments.dry_run):
        print("Nothing was changed.")
    elif not arguments.dry_run and (backup := folder.carry_out(plan)):
        print(f"The edition is at version {plan.after.version}. What was there before is in {backup}")
        for name in plan.to_refresh:
            print(f"Its code was merged, so run: lecturekit refresh {arguments.directory / name}")
        print("Now run `lecturekit check`.")
    else:
        print(f"The edition is already at version {plan.after.version}.")
