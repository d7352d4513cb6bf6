"""Which of the machine's fonts set a figure's text."""

import base64
import io
import logging
from functools import cache

from fontTools import subset
from fontTools.ttLib import TTFont
from matplotlib.font_manager import FontPath, FontProperties, findfont, fontManager, get_font

PREFERRED = ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"]
"""Matplotlib brings the last, which has Greek and Cyrillic."""
_NOT_FOR_TEXT = ("Last Resort", ".", "cm", "STIX", "Noto Color", "Apple Color")

# A font that is only a fallback may well lack a weight.
logging.getLogger("matplotlib.font_manager").addFilter(lambda r: "font weight" not in str(r.msg))


@cache
def _installed() -> list[str]:
    """The preferred families, then the others, those without serifs first."""
    names = {font.name for font in fontManager.ttflist if not font.name.startswith(_NOT_FOR_TEXT)}
    others = sorted(names - set(PREFERRED), key=lambda name: ("Sans" not in name, name))
    return [name for name in PREFERRED if name in names] + others


def _file(family: str) -> FontPath:
    return findfont(FontProperties(family=[family]))


def choose_fonts(text: str) -> tuple[dict[str, str], str]:
    """The families that are needed, each with the characters that it sets; and those left over."""
    left = {each for each in text if each.isprintable()} | set("0123456789.,%\N{MINUS SIGN}… ")
    chosen = {}
    for family in _installed():
        font = get_font(_file(family))
        if found := {each for each in left if font.get_char_index(ord(each))}:
            chosen[family], left = "".join(sorted(found)), left - found
        if not left:
            break
    return chosen, "".join(sorted(left))


def font_faces(text: str) -> str:
    """CSS that holds the glyphs of `text`."""
    rules = []
    for family, characters in choose_fonts(text)[0].items():
        path, packed = _file(family), io.BytesIO()
        options = subset.Options(hinting=False, layout_features=["kern"])
        options.drop_tables += ["FFTM", "MATH", "meta", "morx", "feat"]
        with TTFont(path.path, fontNumber=path.face_index, recalcTimestamp=False) as font:
            cutter = subset.Subsetter(options)
            cutter.populate(text=characters)
            cutter.subset(font)
            font.flavor = "woff"
            font.save(packed)
        source = f"url(data:font/woff;base64,{base64.b64encode(packed.getvalue()).decode()})"
        rules.append(f"@font-face{{font-family:'{family}';src:{source}}}")
    return "".join(rules)
