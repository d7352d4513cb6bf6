"""Decodes a picture, upright and in sRGB. Runs in a limited process."""

import base64
import io
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms, ImageOps

from aliquot.errors import InputError
from aliquot.tables.limits import check_pixels
from aliquot.tables.plates.photos.geometry import Points

_WORKING_SIDE = 1000
_MOST_ENLARGED = 1.5


@dataclass(frozen=True, eq=False)
class Picture:
    image: Image.Image
    """RGB, or F for a grey one of more than 8 bits. Either way white is 255."""
    to_srgb: ImageCms.ImageCmsTransform | None
    date: str | None
    n_pages: int

    def colours_at(self, points: Points) -> NDArray[np.float64]:
        """Shape (..., 3); NaN outside the picture."""
        inside = ((points >= 0) & (points < self.image.size)).all(axis=-1)
        colours = np.full((*inside.shape, 3), np.nan)
        if inside.any():
            x, y = points[inside].astype(int).T
            left, top = int(x.min()), int(y.min())  # Pillow refuses NumPy's integers.
            part = self.image.crop((left, top, int(x.max()) + 1, int(y.max()) + 1))
            pixels = np.asarray(part)[y - top, x - left]
            if self.to_srgb:
                pixels = np.asarray(self.to_srgb.apply(Image.fromarray(pixels[None])))
            colours[inside] = pixels.reshape(len(x), -1)
        return colours

    def reduced(self) -> tuple[NDArray[np.float32], str]:
        """To find the grid in, of shape (channels, height, width); and as a data URL, to show."""
        scale = min(_WORKING_SIDE / max(self.image.size), _MOST_ENLARGED)
        width, height = (max(1, round(side * scale)) for side in self.image.size)
        small = self.image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
        levels = np.atleast_3d(np.asarray(small, dtype=np.float32))
        if small.mode == "F":  # Such cameras often use a small part of their range.
            levels = np.clip(levels * (255 / max(float(levels.max()), 1e-6)), 0, 255)
            small = Image.fromarray(levels[..., 0].astype(np.uint8))
        shown = io.BytesIO()
        (self.to_srgb.apply(small) if self.to_srgb else small).save(shown, "JPEG", quality=65)
        url = f"data:image/jpeg;base64,{base64.b64encode(shown.getvalue()).decode()}"
        return np.ascontiguousarray(levels.transpose(2, 0, 1)), url


def decode(content: bytes) -> Picture:
    Image.MAX_IMAGE_PIXELS = None  # Our own limit is lower, and its refusal states the size.
    image: Image.Image = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "TIFF"])
    check_pixels(*image.size)
    n_pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    date, to_srgb = _date(image), _to_srgb(image)
    ImageOps.exif_transpose(image, in_place=True)
    return Picture(_plain(image), to_srgb, date, n_pages)


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        levels = np.asarray(image, dtype=np.float32)
        white = 1 if image.mode == "F" else 65535
        if not (levels.min() >= 0 and levels.max() <= white):
            message = "The picture's levels have no known scale. Save it with 8 or 16 bits."
            raise InputError(message, "file")
        return Image.fromarray(levels * np.float32(255 / white))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _to_srgb(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """Many phones write Display P3, whose numbers mean other colours."""
    if image.mode in ("RGB", "RGBA", "P") and (stated := image.info.get("icc_profile")):
        with suppress(OSError, ImageCms.PyCMSError):  # Viewers, too, ignore a broken profile.
            profile = ImageCms.ImageCmsProfile(io.BytesIO(stated))
            if "sRGB" not in ImageCms.getProfileDescription(profile):
                return ImageCms.buildTransform(
                    profile, ImageCms.createProfile("sRGB"), "RGB", "RGB"
                )
    return None


def _date(image: Image.Image) -> str | None:
    taken = image.getexif().get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
    with suppress(ValueError):
        return datetime.strptime(str(taken), "%Y:%m:%d %H:%M:%S").isoformat()
    return None
