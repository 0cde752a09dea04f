import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import pytest

from feltwork.cards.deck import Board
from feltwork.formats.atomic import replacing, write_file
from feltwork.formats.errors import InputError, located
from feltwork.formats.records import Amount, dump, json_text, load
from feltwork.formats.text import MAX_FILE_BYTES, decode, read_json
from feltwork.table.sizes import WrittenSize


@dataclass(frozen=True)
class Sizes:
    raise_: tuple[WrittenSize, ...] = ()


@dataclass(frozen=True)
class Example:
    format: Literal[1]
    pot: Amount
    title: str = ""
    board: Board | None = None
    sizes: Mapping[Literal["oop", "ip"], Sizes] = field(default_factory=dict)


CLEAN = """{"format": 1, "pot": 0.1, "title": "5 € à Köln", "board": "Ks7h2d",
"sizes": {"ip": {"raise": ["3x"]}}}
"""


def read(path):
    with located(file=path):
        return load(Example, read_json(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "inputs.json"
    path.write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    record = read(path)
    assert record.pot == Fraction(1, 10)
    assert dump(record) == json.loads(CLEAN) | {"pot": "1/10"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"pot"', '"pots"', 'pots: is an unknown key; did you mean "pot"?'),
        ('"pot": 0.1,', "", "pot: is missing"),
        ("0.1", "-3", "pot: -3 is negative"),
        ("0.1", "true", "pot: must be a number"),
        ("0.1", "NaN", 'pot: "nan" is not a number'),
        ("0.1", "9" * 5000, "pot: "),
        ("0.1", "1e99999999", "pot: "),
        ("0.1", "[" * 9999, "is nested deeper"),
        ("0.1", '1, "pot": 2', 'the key "pot" stands twice'),
        ("2d", "7h", 'board: "Ks7h7h" holds 7h twice'),
        ('"3x"', '"3y"', 'sizes.ip.raise[0]: "3y" is not a size'),
        ('"3x"', '"3x",', "is not valid JSON at line 2"),
        ("à", "\\ud800", "title: "),
        ('"format": 1', '"format": 2, "new": 0', "format: 2 is newer"),
        (CLEAN, "", "is empty"),
        (CLEAN, "[]", "must be an object"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_file_field_and_cause(tmp_path, old, new, message):
    path = tmp_path / "inputs.json"
    path.write_text(CLEAN.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=re.escape(f"{path}: {message}")):
        read(path)


def test_the_size_limit_from_both_sides(tmp_path):
    path = tmp_path / "inputs.json"
    path.write_bytes(b"1".ljust(MAX_FILE_BYTES))
    assert read_json(path) == 1
    path.write_bytes(b"1".ljust(MAX_FILE_BYTES + 1))
    with pytest.raises(InputError, match="limit of 5 MB"):
        read_json(path)


def test_canonical_json_is_json():
    data = {"rows": [{"seat": n, "text": 'é"' * 30, "list": list(range(50))} for n in range(3)]}
    assert json.loads(json_text(data)) == data


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "results.json"
    write_file(path, "old")

    def interrupted():
        with replacing(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(path.name, "old")]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1251") for name in ("Александр", "Иван", "Дима77", "Юра")),
        *((name, "cp1252") for name in ("José", "Jürgen", "Pääkkönen", "Conceição")),
        *(("Иван 🂡😀", encoding) for encoding in ("utf-8", "utf-16")),
    ],
)
def test_one_name_in_a_page_of_english_keeps_its_letters(name, encoding):
    text = f"Seat 1: {name} (1500 in chips)\n" + "Seat 2: Ann folded before the flop\n" * 40
    assert decode(text.encode(encoding)) == text
