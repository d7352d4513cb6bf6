"""What was dropped, as the files that it holds: zips unpacked, and a computer's litter left out."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from posixpath import commonpath, commonprefix, dirname

from aliquot.errors import InputError
from aliquot.tables.cells.notation import clean
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.limits import MAX_FILES, MEGABYTE, check_bytes, check_files
from aliquot.tables.notes import quoted

MAX_ENTRIES = 3 * MAX_FILES
"""With litter and folders: a Mac adds a hidden twin of each file to a zip."""
_MAX_DEPTH = 2
_MAX_RATIO = 200
"""Measurements pack to a tenth of their size, or a hundredth if they are nearly all zeros."""
_LITTER = re.compile(
    r"(^|/)(\.[^/]|~\$|__MACOSX/|(thumbs\.db|desktop\.ini)$"
    r"|(read[ _-]?me|licen[cs]es?|copying|changelog|citation)"
    r"(/|([ _-][a-z]+)*(\.(txt|md|rst|cff|pdf|html?|docx?))?$))",
    re.IGNORECASE,
)
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype", "content.xml"}


@dataclass(frozen=True)
class Folder:
    name: str
    """Of the folder or the zip; for loose files, of the first."""
    files: list[Source]
    """With distinct names."""
    is_whole: bool
    """The name is that of a folder or a zip."""


def relative_name(path: str) -> str:
    """With its folders, unless they lead somewhere else than into what was dropped."""
    parts = [clean(part) for part in re.split(r"[/\\]", path) if part != "."] or [""]
    is_outside = not parts[0] or parts[0].endswith(":") or ".." in parts
    return "/".join(filter(None, parts[-1:] if is_outside else parts))[-400:] or "table.csv"


def is_litter(name: str) -> bool:
    return bool(_LITTER.search(name))


def in_natural_order(name: str) -> list[str]:
    """A key that sorts `run 2` before `run 10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]


def _name_of(sources: Sequence[Source]) -> str:
    """Loose files are called by the words that they all begin with."""
    first = sources[0].stem
    if len(sources) == 1:
        return first
    shared = commonprefix([f"{each.stem} " for each in sources])
    words = re.sub(r"[\W_]*[^\W_]*$", "", shared) if len(shared) <= len(first) else first
    return words if len(words) > 2 else f"{first} and {len(sources) - 1:,} more"


def unpack(sources: Sequence[Source]) -> Folder:
    """A file that is sent by itself is read whatever its name."""
    if not sources:
        raise InputError("No file was given.", "file")
    is_alone = len(sources) == 1
    wanted = [each for each in sources if is_alone or not is_litter(each.filename)]
    files = list(_Unpacker().files(wanted, 0, is_alone))
    if not files:
        raise InputError("The folder or zip holds no files of measurements.", "file")
    names = unique_names(each.filename for each in files)
    shared = commonpath(list(map(dirname, names)))
    name = shared.rpartition("/")[2] if shared and len(files) > 1 else _name_of(wanted)
    named = [Source(new, each.content) for new, each in zip(names, files, strict=True)]
    return Folder(name[:200], named, len(files) > 1 and bool(shared or is_alone))


@dataclass
class _Unpacker:
    """Counts across all zips, by what they declare, before anything is unpacked."""

    n_files: int = 0
    n_bytes: int = 0

    def files(self, sources: Iterable[Source], depth: int, is_alone: bool) -> Iterator[Source]:
        for source in sources:
            if depth < _MAX_DEPTH and (archive := _open_zip(source)):
                folder = "" if is_alone else source.filename.removesuffix(".zip") + "/"
                yield from self.files(self._members(source, archive, folder), depth + 1, False)
            else:
                self.n_files, self.n_bytes = self.n_files + 1, self.n_bytes + len(source.content)
                check_files(self.n_files, self.n_bytes)
                yield source

    def _members(self, source: Source, archive: zipfile.ZipFile, folder: str) -> Iterator[Source]:
        named = ((relative_name(each.filename), each) for each in archive.infolist())
        members = [(n, each) for n, each in named if not each.is_dir() and not is_litter(n)]
        size = sum(each.file_size for _, each in members)
        check_files(self.n_files + len(members), self.n_bytes + size)
        if self.n_bytes + size > 20 * MEGABYTE and size > _MAX_RATIO * len(source.content):
            raise _refusal(source, f"would unpack to over {_MAX_RATIO} times its size")
        for name, member in sorted(members, key=lambda each: in_natural_order(each[0])):
            check_bytes(member.file_size, f"Unpacked, {quoted(name)}")
            if member.flag_bits & 1:
                raise _refusal(source, "is protected by a password")
            # Only these two are unpacked no further than is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _refusal(source, "is packed by an unusual method")
            try:
                with archive.open(member) as packed:
                    content = packed.read(member.file_size + 1)
            except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
                raise _refusal(source, f"is damaged at {quoted(name)}") from error
            yield Source(folder + name, content)


def _open_zip(source: Source) -> zipfile.ZipFile | None:
    """None for any other file, and for a workbook, which is a zip too."""
    if not source.content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    if source.content.count(b"PK\x01\x02") > MAX_ENTRIES:  # Listing them would take long.
        raise _refusal(source, f"holds more than {MAX_FILES:,} files, which is the limit", "")
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None  # The reader of workbooks says that it is damaged.
    return None if _WORKBOOK_PARTS.intersection(archive.namelist()) else archive


def _refusal(
    source: Source, why: str, advice: str = " Unpack it and drop the folder."
) -> InputError:
    return InputError(f"The zip {quoted(source.filename)} {why}.{advice}", "file")
