"""Reading users' text files however they were saved, and writing files whole or not at all."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mien.errors import InputError

PathLike = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _expanded(path: PathLike) -> Path:
    """Return the path with its "~" as a home folder, where there is one of that name."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        return Path(path)


def existing(path: PathLike, what: str) -> Path:
    """Return the path of a file that exists. `what` names it for the user, such as "script"."""
    file = _expanded(path)
    try:
        if file.is_dir():
            raise InputError(f"{file}: this is a folder. Give the {what} file itself.")
        if not file.exists():
            raise InputError(f"{file}: there is no such {what} file. Check the name and folder.")
    except OSError as error:
        raise InputError(f"{file}: the {what} cannot be read: {error.strerror}.") from None
    return file


def read_text(path: PathLike, what: str, max_bytes: int | None = None) -> str:
    """Return a file's text, with "\\n" line ends, from UTF-8, -16, -32 or Windows-1252."""
    file = existing(path, what)
    try:
        with file.open("rb") as stream:
            data = stream.read(-1 if max_bytes is None else max_bytes + 1)
    except OSError as error:
        raise InputError(f"{file}: the {what} cannot be read: {error.strerror}.") from None
    if max_bytes is not None and len(data) > max_bytes:
        raise InputError(
            f"{file}: the {what} is over the limit of {max_bytes / 1e6:g} MB. Split it into parts."
        )
    text = decode(data)
    if text is None:
        raise InputError(f"{file}: the {what} is not a text file. Save it as plain text in UTF-8.")
    return text


def decode(data: bytes) -> str | None:
    """Return the text in `data`, with "\\n" line ends, or None where it is not text."""
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    if marked:
        encodings = marked[:1]
    elif data.count(0) > len(data) // 4:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return None if "\0" in text else text.replace("\r\n", "\n").replace("\r", "\n")
    return None


@contextmanager
def writing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `path` if the block succeeds."""
    file = _expanded(path)
    scratch = file.with_name(f".mien-{secrets.token_hex(6)}{file.suffix}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
        try:
            yield scratch
            scratch.replace(file)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{file}: it cannot be written: {error.strerror}. Choose another name or folder."
        ) from error
