"""``lecturekit init`` and ``lecturekit notebooks``: write the book into a folder, to edit or to read."""

import argparse
from collections.abc import Callable, Mapping
from pathlib import Path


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


def _init(arguments: argparse.Namespace) -> None:
    from .._authoring import downloads

    _write(
        downloads.source_files(downloads.packaged_edition()) | downloads.scaffolding(), arguments.directory
    )


def _notebooks(arguments: argparse.Namespace) -> None:
    from .._authoring import downloads

    _write(downloads.reader_files(downloads.packaged_edition()), arguments.directory)


def _write(files: Mapping[str, bytes], directory: Path) -> None:
    from .._authoring.disk import write_new

    written, kept = write_new(files, directory)
    print(f"Wrote {len(written)} files. The lectures are in {directory / 'notebooks'}")
    for name in kept:
        print(f"Kept your own {name}")
