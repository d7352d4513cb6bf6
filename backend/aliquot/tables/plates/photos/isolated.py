"""Has a picture decoded and sampled in a limited process, and keeps what comes back."""

import hashlib
import threading
from functools import partial

from cachetools import LRUCache

from aliquot.errors import InputError
from aliquot.processes.supervisor import TaskFailed
from aliquot.tables.formats.isolation import run_isolated
from aliquot.tables.limits import MAX_PIXELS, MEGABYTE
from aliquot.tables.photo_schemas import PhotoOptions
from aliquot.tables.plates.photos.placing import Sampled, Survey

# Each change of an option reads every file again, and few changes move a spot.
_LOCK = threading.Lock()
_SURVEYS: LRUCache[object, Survey] = LRUCache(40 * MEGABYTE, lambda each: len(each.url))
_SAMPLED: LRUCache[object, Sampled] = LRUCache(
    40 * MEGABYTE, lambda each: len(each.survey.url) + each.colours.nbytes
)


def sample_picture(content: bytes, file: str, options: PhotoOptions) -> Sampled:
    own = {name: each for name, each in options.pictures.items() if name == file}
    options = options.model_copy(update={"pictures": own, "colour": ["rgb"]})
    picture = hashlib.sha256(content).digest(), options.rows, options.columns
    key = picture, options.model_dump_json()
    with _LOCK:
        sampled, survey = _SAMPLED.get(key), _SURVEYS.get(picture)
    if sampled is None:
        try:
            sampled = run_isolated(partial(_inside, content, file, options, survey), MAX_PIXELS)
        except TaskFailed as failure:
            message = "The picture is damaged or cut off, or of a kind that cannot be read."
            raise InputError(f"{message} Save it again as JPEG or PNG.", "file") from failure
        with _LOCK:
            _SAMPLED[key], _SURVEYS[picture] = sampled, sampled.survey
    return sampled


def _inside(content: bytes, file: str, options: PhotoOptions, survey: Survey | None) -> Sampled:
    from aliquot.tables.plates.photos.sampling import sample  # Only the child needs its libraries.

    return sample(content, file, options, survey)
