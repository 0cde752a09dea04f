"""Class sets: different, repeatable, hard to guess, and checked as closely as one worksheet."""

import csv
import hashlib
import io
import json
from collections import Counter
from fractions import Fraction

import pytest

from feltcheck.folder import read_folder, verify_folder
from feltwork.sheets.class_sets.defaults import default_ranges
from feltwork.sheets.class_sets.folder import generate_class_set
from feltwork.sheets.folder.generate import new_folder
from feltwork.sheets.kind import find_kind, kind_names
from feltwork.sheets.redraw import redraw

VARIED = [
    n for n in kind_names() if find_kind(n).standalone and n not in ("read-the-tree", "hand-review")
]


def make(tmp_path, count, seed=1, kind="pot-odds", out="set", **keys):
    source = tmp_path / f"{out}-source"
    new_folder(kind, source, {**find_kind(kind).example, **keys})
    generate_class_set(source, count, seed, tmp_path / out)
    return tmp_path / out


def variants(folder):
    return [json.loads(line) for line in (folder / "variants.jsonl").read_text().splitlines()]


def answers(folder):
    return list(csv.DictReader(io.StringIO((folder / "answers.csv").read_text())))


@pytest.fixture(scope="module")
def forty(tmp_path_factory):
    return make(tmp_path_factory.mktemp("sets"), 40)


@pytest.mark.parametrize("kind", VARIED)
def test_a_kind_with_amounts_varies_with_no_ranges_given(tmp_path, kind):
    report = verify_folder(make(tmp_path, 3, kind=kind), redraw)
    assert report.ok, report.text()


def test_variants_differ_and_a_seed_gives_the_same_bytes(forty, tmp_path):
    assert len({json.dumps(each["record"]["results"]) for each in variants(forty)}) == 40
    assert read_folder(make(tmp_path, 40)) == read_folder(forty)
    assert variants(make(tmp_path, 10, out="fewer")) == variants(forty)[:10]
    assert variants(make(tmp_path, 10, seed=2, out="other")) != variants(forty)[:10]


def test_calling_is_not_nearly_always_right(forty):
    choices = Counter(row["choice"] for row in answers(forty) if row["question"] == "call-or-fold")
    assert 12 <= choices["Call"] <= 28


def test_each_answer_follows_from_its_own_variant(forty):
    rows = [row for row in answers(forty) if row["question"] == "equity-needed"]
    for row, variant in zip(rows, variants(forty), strict=True):
        results = variant["record"]["results"]
        pot, bet = Fraction(results["pot"]), Fraction(results["example"]["bet"])
        assert Fraction(row["number"]) == bet / (pot + 2 * bet)
        assert float(row["number_decimal"]) == pytest.approx(float(bet / (pot + 2 * bet)), abs=1e-6)


def test_the_students_pack_holds_no_key(forty):
    assert "Worked key" not in (forty / "students.html").read_text()
    assert (forty / "key.html").read_text().count('<h1 class="key">') == 40


@pytest.mark.parametrize("name", ["students.html", "key.html", "answers.csv", "moodle.xml"])
def test_a_changed_number_fails_with_its_checksum_updated(tmp_path, name):
    folder = make(tmp_path, 2, pot=37, vary={"equity": ["20%", "30%"]})
    old = (folder / name).read_bytes()
    at = old.rindex(b">37<" if name.endswith(".html") else b" 37 bb") + 1
    new = old[:at] + b"38" + old[at + 2 :]
    (folder / name).write_bytes(new)
    sums = (folder / "SHA256SUMS").read_text()
    digests = (hashlib.sha256(data).hexdigest() for data in (old, new))
    (folder / "SHA256SUMS").write_text(sums.replace(*digests))
    assert name in " ".join(verify_folder(folder).problems)


@pytest.mark.parametrize(
    ("vary", "count", "message"),
    [
        ({"pott": [1, 2]}, 2, 'vary.pott: the fixture has no "pott"; did you mean "pot"?'),
        ({"pot": [10, 20]}, 3, "vary: allows only 2 of the 3 variants"),
        ({"pot": [10, -1]}, 2, "The last that could not be used: pot: -1 is negative"),
        ({"pot": {"from": 9, "to": 1}}, 2, "must go up"),
        (None, 5001, "variants: must be from 1 to 5,000"),
    ],
)
def test_bad_ranges_are_named_and_nothing_is_written(cli, tmp_path, vary, count, message):
    new_folder("pot-odds", tmp_path / "a", {**find_kind("pot-odds").example, "vary": vary})
    run = cli("generate", tmp_path / "a", "--variants", count, "--out", tmp_path / "set")
    assert (run.code, (tmp_path / "set").exists()) == (2, False)
    assert message in " ".join(run.err.split())


def test_a_pair_of_sevens_is_not_varied_as_a_number():
    fixture = {"kind": "icm-deal", "sb": 20, "jams": ["77"], "calls": ["A7o", "22"]}
    assert list(default_ranges(fixture)) == ["sb", "same_questions"]
