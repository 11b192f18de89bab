"""The HTML of a figure's pictures and slider, for notebooks, pages and decks alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

# Inline, because neither the static site nor JupyterLab can be relied on to run a separate script.
_ON_INPUT = (
    "const f=this.closest('figure'),m=f.querySelectorAll('img'),t=m[this.value].dataset.value;"
    "m.forEach((e,i)=>e.style.display=i==this.value?'':'none');"
    "f.querySelector('output').textContent=t;this.setAttribute('aria-valuetext',t)"
)


@dataclass(frozen=True)
class Control:
    """A slider: what it sets, its positions as they are written, and the index of the first one shown."""

    label: str
    values: list[str]
    start: int

    def pictures(self, frames: Sequence[tuple[str, int, int]], alt: str) -> str:
        """Each frame is a PNG in base64, with its width and height."""
        return "".join(
            picture(*frame, f"{alt} ({self.label}: {value})", value=value, hidden=index != self.start)
            for index, (frame, value) in enumerate(zip(frames, self.values, strict=True))
        )

    def __str__(self) -> str:
        label, value = escape(self.label), escape(self.values[self.start])
        return (
            '<label class="lk-slider" style="display:flex;flex-wrap:wrap;align-items:center;gap:0.7em">'
            f'<span>{label}</span><input type="range" min="0" max="{len(self.values) - 1}" '
            f'value="{self.start}" aria-label="{label}" aria-valuetext="{value}" autocomplete="off" '
            # JupyterLab would otherwise take the arrow keys for its own shortcuts.
            'data-lm-suppress-shortcuts="true" '
            f'style="flex:1;max-width:22em" oninput="{_ON_INPUT}">'
            f'<output style="min-width:4em">{value}</output></label>'
        )


def picture(
    png: str, width: int, height: int, alt: str, *, value: str | None = None, hidden: bool = False
) -> str:
    named = "" if value is None else f' data-value="{escape(value)}"'
    style = "max-width:100%;height:auto" + (";display:none" if hidden else "")
    return (
        f'<img alt="{escape(alt)}"{named} width="{width}" height="{height}" style="{style}" '
        f'src="data:image/png;base64,{png}">'
    )
