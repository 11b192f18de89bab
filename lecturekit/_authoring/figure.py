"""A figure that a notebook stores: an output of `lecturekit.plots.show`, `slider` or `live`."""

import base64
import re
import struct
from dataclasses import dataclass
from html import unescape
from typing import Any

from ..plots._markup import Control, picture


@dataclass(frozen=True)
class Figure:
    caption: str
    alt: str
    width: int
    height: int
    png: str  # the still, in base64
    control: Control | None
    live: str | None  # the name of its script
    stored: str  # its HTML, which alone holds a slider's other frames and a live figure's script

    @classmethod
    def of(cls, output: dict[str, Any]) -> "Figure | None":
        if not (about := output.get("metadata", {}).get("lecturekit")):
            return None
        png, html = ("".join(output["data"][kind]).strip() for kind in ("image/png", "text/html"))
        if "height" not in about:
            about = _migrated(about, png, html)
        control = Control(**about["control"]) if about.get("control") else None
        size = round(about["width"]), round(about["height"])
        return cls(about["caption"], about["alt"], *size, png, control, about.get("live"), html)

    @property
    def is_slider(self) -> bool:
        return self.control is not None

    @property
    def pictures(self) -> str:
        """Its HTML, without the slider and the caption."""
        if self.live:
            return self.stored.partition(">")[2].rpartition("<figcaption")[0]
        if self.control:
            frames = re.findall(r'src="data:image/png;base64,(.*?)"', self.stored)
            return self.control.pictures([(png, self.width, self.height) for png in frames], self.alt)
        return picture(self.png, self.width, self.height, self.alt)


def _migrated(about: dict[str, Any], png: str, html: str) -> dict[str, Any]:
    """Versions 0.1 and 0.2 stored neither the height nor the slider in the metadata."""
    width, height = struct.unpack(">II", base64.b64decode(png[:32])[16:24])
    found = re.search(r'<input [^>]*? value="(\d+)" aria-label="(.*?)"', html) if about["slider"] else None
    values = list(map(unescape, re.findall(r' data-value="(.*?)"', html)))
    control = found and {"label": unescape(found[2]), "values": values, "start": int(found[1])}
    return {**about, "height": about["width"] * height / width, "control": control}
