"""HTML pages from templates, in which every value is text unless it says otherwise."""

import re
from functools import cache
from pathlib import Path
from typing import Any

_PICTURE = re.compile(r"!\[[^\]]*\]\((?:data|attachment):[^)]*\)|data:image/[\w.+-]+;base64,[A-Za-z0-9+/=]+")


@cache
def _environment(folder: Path) -> Any:
    import jinja2

    loader = jinja2.FileSystemLoader(folder)
    return jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )


def render(template: Path, **values: object) -> bytes:
    return str(_environment(template.parent).get_template(template.name).render(values)).encode(
        errors="replace"
    )


def without_pictures(text: str) -> str:
    return _PICTURE.sub("[a picture]", text)
