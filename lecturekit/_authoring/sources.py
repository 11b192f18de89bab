"""Where the package's own book is: inside an installed package, or around it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
EARLIER_BOOKS = PACKAGE / "_authoring" / "update" / "earlier"
OWN_STYLES = "book/_static/custom"  # with .css, .js or .sty, which a build loads after ours


def book_root() -> Path:
    return PACKAGE / "_book" if (PACKAGE / "_book").is_dir() else PACKAGE.parent


def files_in(root: Path, part: str) -> list[Path]:
    """The files at or below ``root / part``, relative to ``root``, less caches and hidden files."""
    names = (path.relative_to(root) for path in [root / part, *(root / part).rglob("*")] if path.is_file())
    return sorted(
        name for name in names if not any(p.startswith(".") or p == "__pycache__" for p in name.parts)
    )
