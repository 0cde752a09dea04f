"""Text and JSON files, read however an editor saved them."""

import json
import re
from decimal import Decimal, InvalidOperation
from pathlib import Path

from .errors import InputError, located, quoted

MAX_FILE_BYTES = 5_000_000
MAX_JSON_DEPTH = 32

# Each further code page makes a short Western file likelier to be taken for it.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251"),
)
_NOT_TEXT = "is not a text file; save it as UTF-8"


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A whole file of at most `limit` bytes."""
    with located(file=path):
        try:
            with path.open("rb") as file:
                data = file.read(limit + 1)
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        if len(data) > limit:
            raise InputError(f"is larger than the limit of {limit / 1e6:g} MB")
        return data


def encoding_of(data: bytes) -> str:
    """The name of the encoding that `decode` takes."""
    import chardet  # not at the top: a worksheet folder runs this module with nothing installed

    # A hand history's English would outvote the one Russian name in it.
    words = b"" if b"\0" in data else b" ".join(re.findall(rb"[\xc0-\xff]{3,}", data))
    found = chardet.detect(words or data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    r"""Unicode, or Western or Cyrillic Windows text, with LF line ends.

    >>> decode(b"\xef\xbb\xbfpot\r\n"), decode("Zoë\r".encode("cp1252"))
    ('pot\n', 'Zoë\n')
    """
    return _text(data, encoding_of(data))


def decode_json(data: bytes) -> str:
    """JSON is Unicode, and stored files may also be Windows-1252.

    Nothing is guessed, so that a fixture gives the same sheet everywhere, and to its verifier.
    """
    return _text(data, json.detect_encoding(data) if is_unicode_json(data) else "cp1252")


def is_unicode_json(data: bytes) -> bool:
    try:
        data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return False
    return True


def _text(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise InputError(_NOT_TEXT) from None
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A text file, with LF line ends."""
    with located(file=path):
        return decode(read_bytes(path, limit))


def read_json(path: Path) -> object:
    """A JSON file, as `parse_json` reads it."""
    with located(file=path):
        return parse_json(decode_json(read_bytes(path)))


def parse_json(text: str) -> object:
    """JSON whose decimals stay exact, as `Decimal`s, and in which no key stands twice."""
    if not text.strip():
        raise InputError("is empty; it should hold JSON")
    _check_depth(text)
    try:
        return json.loads(text, parse_float=_decimal, parse_int=_whole, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise InputError(_syntax_fault(error)) from None


def _check_depth(text: str) -> None:
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]|\\.)*"?|[\[\]{}]', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_JSON_DEPTH:
            raise InputError(f"is nested deeper than the limit of {MAX_JSON_DEPTH} levels")


def _decimal(digits: str) -> Decimal:
    try:
        return Decimal(digits)
    except InvalidOperation:
        raise InputError(f"the number {quoted(digits)} is too large") from None


def _whole(digits: str) -> int | Decimal:
    # `int` refuses thousands of digits with an error that could not name the field.
    return int(digits) if len(digits) < 100 else Decimal(digits)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise InputError(f"the key {quoted(key)} stands twice in one object")
        members[key] = value
    return members


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if (before.endswith(",") and rest.startswith(("}", "]"))) or re.match(r",\s*[}\]]", rest):
        cause = "remove the comma before the closing bracket"
    elif rest.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    elif rest.startswith(("'", "“", "”", "‘")):
        cause = 'use straight double quotes (")'
    elif re.search(r"[0-9],0$", before) and rest[:1].isdigit():
        cause = "a comma parts two numbers; write 5000, not 5,000"
    elif not rest.strip():
        cause = "the text ends too early; is a closing bracket missing?"
    else:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
    return f"is not valid JSON at line {error.lineno}, column {error.colno}: {cause}"
