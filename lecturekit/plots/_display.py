"""Show a figure, or a slider over figures, with its caption and alt text."""

import base64
import io
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from html import escape
from typing import Any, TypeVar

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from ._digest import combine, summarise
from ._markup import Control, picture

Value = TypeVar("Value")

_MAX_FRAMES = 60
_CSS_PIXELS_PER_INCH = 100


def show(drawing: Axes | Figure, *, caption: str, alt: str) -> None:
    """Display a figure with its caption, and close it.

    The output's plain text carries a digest of the data drawn, so nbval notices when a figure changes.

    Parameters
    ----------
    drawing : matplotlib.axes.Axes or matplotlib.figure.Figure
        The figure, or any of its axes.
    caption : str
        The point that the figure makes, as plain text.
    alt : str
        What a reader who cannot see the figure needs to know about it.

    Raises
    ------
    ValueError
        If a panel is blank, or the caption or alt text is empty.

    Examples
    --------
    >>> import lecturekit as lk
    >>> ax = lk.plots.axes(xlabel="x", ylabel="y")
    >>> _ = ax.plot([0, 1], [0, 2])
    >>> show(ax, caption="y is twice x.", alt="A rising line.")  # doctest: +ELLIPSIS
    <Figure: ...>
    """
    require_text(caption=caption, alt=alt)
    frame = render(drawing, dpi=210)
    display(Output([frame], 0, frame.tag(alt), caption, alt))


def slider(
    draw: Callable[[Value], Axes | Figure],
    values: Iterable[Value],
    *,
    label: str,
    caption: str,
    alt: str,
    start: Value | None = None,
    format: str | None = None,
) -> None:
    """Display one figure per value, behind a slider that needs no kernel.

    Parameters
    ----------
    draw : callable
        Takes a value, draws a new figure and returns it or one of its axes. Give every frame the same
        axis limits, so that only the data moves.
    values : iterable
        From 2 to 60 positions. Each frame is stored in the notebook, at about 25 KB.
    label : str
        The name of the quantity that the slider sets.
    caption, alt : str
        As in `show`.
    start : optional
        The value shown first, and in print. The default is the middle one.
    format : str, optional
        How to write a value, such as ``".0%"``. Floats get three significant digits by default.

    Examples
    --------
    >>> import lecturekit as lk
    >>> def line(slope):
    ...     ax = lk.plots.axes(ylim=(0, 3))
    ...     ax.plot([0, 1], [0, slope])
    ...     return ax
    >>> slider(line, [1, 2, 3], label="slope", caption="Steeper.", alt="A line.")  # doctest: +ELLIPSIS
    <Figure: 3 frames, ...>
    """
    require_text(label=label, caption=caption, alt=alt)
    positions = [value for value, _ in zip(values, range(_MAX_FRAMES + 1), strict=False)]
    if not 2 <= len(positions) <= _MAX_FRAMES:
        raise ValueError(f"values must hold from 2 to {_MAX_FRAMES} positions, each stored as a picture.")
    names = [_name(value, format) for value in positions]
    if start is not None and _name(start, format) not in names:
        raise ValueError(f"start must be one of the values ({', '.join(names)}); got {start}.")
    first = len(names) // 2 if start is None else names.index(_name(start, format))

    frames = [render(draw(value), dpi=170) for value in positions]
    control = Control(label, names, first)
    pictures = control.pictures([(frame.png, frame.width, frame.height) for frame in frames], alt)
    display(Output(frames, first, f"{pictures}{control}", caption, alt, control=control))


@dataclass(frozen=True)
class _Frame:
    png: str
    width: int
    height: int
    summary: tuple[complex, list[str]]

    def tag(self, alt: str) -> str:
        return picture(self.png, self.width, self.height, alt)


@dataclass(frozen=True, repr=False)
class Output:
    frames: list[_Frame]
    first: int
    body: str
    caption: str
    alt: str
    live: str | None = None
    control: Control | None = None

    def __repr__(self) -> str:
        count = f"{len(self.frames)} frames, " if len(self.frames) > 1 else ""
        return f"<Figure: {count}digest {combine(frame.summary for frame in self.frames)}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        still = self.frames[self.first]
        # The class keeps MathJax from reading a dollar sign in a caption as a formula.
        caption = f'<figcaption class="tex2jax_ignore mathjax_ignore">{escape(self.caption)}</figcaption>'
        data = {
            "text/html": f'<figure class="lk-figure">{self.body}{caption}</figure>',
            "image/png": still.png,
        }
        about = {
            "caption": self.caption,
            "alt": self.alt,
            "slider": self.control is not None,
            "width": still.width,
            "height": still.height,
            **({"control": asdict(self.control)} if self.control else {}),
            **({"live": self.live} if self.live else {}),
        }
        return data, {"lecturekit": about, "image/png": {"width": still.width}}


def render(drawing: Axes | Figure, *, dpi: int) -> _Frame:
    figure = drawing.figure if isinstance(drawing, Axes) else drawing
    if not isinstance(figure, Figure):
        raise ValueError(
            f"Expected a Matplotlib figure or axes, got {type(drawing).__name__}. "
            "Pass, or return, the axes that you drew on."
        )
    raw = io.BytesIO()
    try:
        figure.savefig(raw, format="png", dpi=dpi, facecolor="white", pil_kwargs={"compress_level": 0})
        summary = summarise(figure)
    finally:
        plt.close(figure)
    width, height = (round(inches * _CSS_PIXELS_PER_INCH) for inches in figure.get_size_inches())
    return _Frame(_shrink(raw), width, height, summary)


def _shrink(png: io.BytesIO) -> str:
    """Re-encode with a palette, which takes about a third of the room."""
    original = Image.open(png).convert("RGB")
    picture = original.quantize(256, Image.Quantize.FASTOCTREE)
    if picture.crop((0, 0, 1, 1)).convert("L").tobytes()[0] < 254:
        # The quick method has merged pale tints with the white page.
        picture = original.quantize(256, Image.Quantize.MEDIANCUT)
    palette = picture.getpalette() or []
    for start in range(0, len(palette), 3):
        if min(palette[start : start + 3]) >= 253:  # quantising leaves the page slightly grey
            palette[start : start + 3] = [255, 255, 255]
    picture.putpalette(palette)
    packed = io.BytesIO()
    picture.save(packed, format="png")
    return base64.b64encode(packed.getvalue()).decode("ascii")


def _name(value: object, spec: str | None) -> str:
    if spec is None and isinstance(value, float):
        # Rounded first, or the zero of a linspace would read 1e-16.
        return f"{float(f'{round(value, 12) + 0.0:.3g}'):g}"
    return format(value, spec or "")


def require_text(**texts: str) -> None:
    for name, text in texts.items():
        if not isinstance(text, str) or not text.strip():
            raise ValueError(f"{name} must be some text; got {text!r}.")
