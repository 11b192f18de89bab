"""Put a lecture's pictures inside it, for a deck, a sheet or a notebook that travels without its folder."""

import base64
import mimetypes
from dataclasses import replace

from . import markdown
from .edition import Edition
from .lecture import Lecture


def self_contained(edition: Edition, page: str, lecture: Lecture) -> Lecture:
    def embed(link: markdown.Link) -> str:
        file = edition.root / link.target(page)
        if not (link.is_image and file.is_file()):
            return str(link)
        kind = mimetypes.guess_type(file)[0] or "image/png"
        # Markdown refuses an embedded SVG, and HTML does not.
        shown = replace(link, tag='<img alt="" src="">') if "svg" in kind and not link.tag else link
        return shown.to(f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}")

    return lecture.with_attachments_inline().reworded(lambda text: markdown.rewrite(text, embed))
