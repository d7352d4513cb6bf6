"""A figure as the bytes of a file. This imports Matplotlib."""

import io
import re
from typing import Any

from matplotlib.figure import Figure as Canvas
from matplotlib.text import Text
from PIL import Image

from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.printing.drawing import draw, styled, to_svg
from aliquot.chemometrics.figures.printing.fonts import choose_fonts, font_faces
from aliquot.chemometrics.figures.printing.settings import Printing
from aliquot.errors import InputError, listing

MOST_PIXELS = 80_000_000


def _texts(canvas: Canvas) -> list[str]:
    return [each.get_text() for each in canvas.findobj(Text) if each.get_visible()]


def lost_names(canvas: Canvas) -> str | None:
    """A sentence about the texts that no font of this machine can set."""
    texts = _texts(canvas)
    lacking = set(choose_fonts("".join(texts))[1])
    if not lacking:
        return None
    lost = dict.fromkeys(f"“{text.strip()}”" for text in texts if lacking.intersection(text))
    return (
        f"The computer that runs Aliquot has no font for {listing(lost)}. Save the figure as SVG, "
        "which keeps them as text, give them other names, or install a font such as Noto Sans CJK."
    )


def figure_file(figure: Figure, printing: Printing) -> bytes:
    canvas = draw(figure, printing=printing)
    if printing.format == "svg":
        svg = to_svg(canvas)
        faces = f'<style type="text/css">{font_faces("".join(_texts(canvas)))}'
        return re.sub('<style type="text/css">', lambda _: faces, svg, count=1).encode()
    if message := lost_names(canvas):
        raise InputError(message, "format")
    content = io.BytesIO()
    with styled():
        if printing.format == "pdf":
            about = {"Title": figure.title, "Creator": "Aliquot", "CreationDate": None}
            canvas.savefig(content, format="pdf", metadata=about)
        else:
            packing: dict[str, Any] = {"compression": "tiff_lzw", "dpi": (printing.dpi,) * 2}
            _picture(canvas, printing.dpi).save(content, printing.format, **packing)
    return content.getvalue()


def _picture(canvas: Canvas, dpi: int) -> Image.Image:
    """Without transparency, which journals refuse."""
    width, height = (int(inches * dpi) for inches in canvas.get_size_inches())
    if width * height > MOST_PIXELS:
        raise InputError(
            f"At {dpi} dpi this figure would have {width:,} by {height:,} pixels, and the limit is "
            f"{MOST_PIXELS // 10**6} million. Choose a lower resolution, or PDF.",
            "dpi",
        )
    canvas.set_dpi(dpi)
    pixels, size = canvas.canvas.print_to_buffer()  # type: ignore[attr-defined]
    return Image.frombuffer("RGBA", size, pixels).convert("RGB")
