"""Change a number, a word, a label or a mark, make the checksums agree, and see the verifier fail.

Every kind is tried. Numbers are found by plain patterns, not by the verifier's tags.
"""

import json
import random
import re

import pytest

from feltcheck import folder as verifier
from feltcheck.files.drawn import check_drawn
from feltcheck.files.markup import _TreeBuilder, read_markup
from feltwork.formats.archive import zip_bytes
from feltwork.sheets.kind import find_kind
from feltwork.sheets.redraw import redraw
from tests.sheets.quick_verifier import quick_verifier
from tests.sheets.some_sheets import some_sheets

FOLDERS = some_sheets()
MARKUP = (".html", ".svg", ".md")
UNSEEN = rb"(?s:<style>.*?</style>)|<[^>]*>|&#?\w+;|part-\d+\.json"
DRAWN = rb'<[^>]*\bdata-(?P<name>width|height|x|y|cx|cy|points)="[^>]*>'
TAGGED = rb"<span data-key[^>]*>([^<]*)</span>"
SHADING = b"; background: #d5eee4; font-weight: bold"
# Every number of an exact kind is changed, unless its file is very large.
MOST_OF_EXACT, SAMPLE, SAMPLE_OF_COSTLY = 700, 12, 2
SAMPLE_OF_WORDS = 3  # of each sort, in each file

each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


@pytest.fixture(scope="module", autouse=True)
def _verify_quickly():
    with quick_verifier(), pytest.MonkeyPatch.context() as patch:
        # The checksums always agree here. tests/feltcheck/test_wrong_sheets.py updates real ones.
        patch.setattr(verifier, "check_sums", lambda listed, files: [])
        yield


def passes(files, name=None, data=None, drawing=None):
    return verifier.verify_files("mutant", {**files, name: data} if name else files, drawing).ok


def read(folder):
    files = verifier.read_folder(folder)
    assert passes(files), "a folder that fails already would prove nothing"
    kind = find_kind(json.loads(files["inputs.json"])["kind"])
    return files, kind.standalone and kind.labels == ("exact",)


def sample(items, exact):
    if exact and len(items) <= MOST_OF_EXACT:
        return items
    return random.Random(1).sample(items, min(len(items), SAMPLE))


def last_digits(name, data):
    pattern = UNSEEN + rb"|(\d+)" if name.endswith(MARKUP) else rb"(\d+)"
    return [match.end() - 1 for match in re.finditer(pattern, data) if match[1]]


def survivors(files, name, places):
    data = files[name]
    return [
        (name, data[max(0, at - 60) : at + 1])
        for at in places
        if passes(files, name, data[:at] + b"%d" % ((data[at] - 47) % 10) + data[at + 1 :])
    ]


@each_folder
def test_the_quick_verifier_reads_a_page_as_the_real_one_does(folder):
    for page in (path for path in folder.iterdir() if path.suffix in MARKUP):
        real = _TreeBuilder()
        real.feed(page.read_bytes().decode())
        real.close()
        assert [read_markup(page.read_bytes())] == real.open, page.name


@each_folder
def test_no_changed_number_in_a_view_survives(folder, record_property):
    files, exact = read(folder)
    views = [name for name in files if name.endswith((*MARKUP, ".csv"))]
    places = {name: sample(last_digits(name, files[name]), exact) for name in views}
    record_property("mutants", sum(map(len, places.values())))
    assert places["worksheet.html"]
    assert not [left for name in views for left in survivors(files, name, places[name])]


@each_folder
def test_no_changed_number_in_a_question_survives(folder, record_property):
    files, exact = read(folder)
    if "questions.json" not in files:
        pytest.skip("this kind asks no question that can be marked")
    # A key is no number, and neither is the name of an option.
    unseen = rb'<[^>]*>|"(?:key|tolerance_key|stands_for)": "[^"]*"|&#?\w+;'
    found = re.finditer(unseen + rb"|(\d+)", files["questions.json"])
    places = sample([match.end() - 1 for match in found if match[1]], exact)
    record_property("mutants", len(places))
    assert not survivors(files, "questions.json", places)
    marked_wrong = files["questions.json"].replace(b'"right": true', b'"right": false', 1)
    assert not passes(files, "questions.json", marked_wrong)


@each_folder
def test_no_changed_length_in_a_picture_survives(folder, record_property):
    files, exact = read(folder)
    for name in (name for name in files if name.endswith(".svg")):
        places = [
            shape.start() + re.search(rb' %b="-?\d+' % shape["name"], shape[0]).end() - 1
            for shape in re.finditer(DRAWN, files[name])
        ]
        record_property("mutants", len(sample(places, exact)))
        assert not survivors(files, name, sample(places, exact))


def edits(pattern, data, change, within=rb"(?s).+"):
    """A sample of the ways to change one match of `pattern` that lies inside one of `within`."""
    parts = re.finditer(within, data)
    found = [m for part in parts for m in re.compile(pattern).finditer(data, *part.span())]
    for match in random.Random(1).sample(found, min(len(found), SAMPLE_OF_WORDS)):
        yield match[0], data[: match.start()] + change(match) + data[match.end() :]


@each_folder
def test_no_changed_answer_in_a_key_survives_the_checker(folder, record_property):
    files, _ = read(folder)
    before, heading, key = files["worksheet.html"].partition(b'<h1 class="key">')
    # What opens a cell or bold type: a mistake's heading and the footer are no answers.
    answers = rb"(?s)<t[dh][ >].*?</t[dh]>|<p><b>(?!The common|Assumptions|What this).*?</b>"
    other = re.search(TAGGED, before)[0]  # the sheet's topic
    mutants = [
        *edits(TAGGED, key, lambda match: other, answers),
        *edits(TAGGED, key, lambda match: b"Fold", answers),
        *edits(
            rb"(?<=>)[A-Z][a-z]+(?![^<]*</(?:span|title|text)>)", key, lambda _: b"Not", answers
        ),
        *edits(re.escape(SHADING) + rb'| class="total"', key, lambda match: b""),
        *edits(rb'(?<=<td style=")[^"#]*(?="><span)', key, lambda match: match[0] + SHADING),
    ]
    record_property("mutants", len(mutants))
    assert mutants
    assert not [
        old for old, new in mutants if passes(files, "worksheet.html", before + heading + new)
    ]


@each_folder
def test_no_changed_label_or_mark_in_a_question_survives_the_checker(folder, record_property):
    files, _ = read(folder)
    quiz, mutants = json.loads(files["questions.json"]), []
    for question in random.Random(1).sample(quiz["questions"], min(len(quiz["questions"]), 2)):
        for parts in (["label"], ["right"], ["label", "key", "value"], ["label", "stands_for"]):
            answers = question["answers"]
            one, other = answers[0], answers[-1]
            if any(one[part] != other[part] for part in parts):
                ends = (a | {p: b[p] for p in parts} for a, b in ((one, other), (other, one)))
                question["answers"] = [next(ends), *answers[1:-1], next(ends)]
                mutants.append(json.dumps(quiz).encode())
                question["answers"] = answers
    mutants.append(json.dumps(quiz | {"questions": quiz["questions"][1:]}).encode())
    record_property("mutants", len(mutants))
    assert not [data for data in mutants if passes(files, "questions.json", data)]


@each_folder
def test_no_changed_word_survives_the_drawing(folder, record_property):
    files, _ = read(folder)
    drawn = redraw(files)
    assert not check_drawn(files, drawn)
    mutants = [
        (name, old, new)
        for name in drawn
        for old, new in edits(rb"(?<= )[a-z]{3,}(?= )", files[name], lambda word: b"not " + word[0])
    ]
    record_property("mutants", len(mutants))
    assert not [
        (name, old) for name, old, new in mutants if not check_drawn(files | {name: new}, drawn)
    ]
    name, _, new = mutants[-1]
    assert not passes(files, name, new, lambda _: drawn)


@each_folder
def test_no_changed_number_in_the_record_survives_its_checker(folder, record_property):
    files, exact = read(folder)
    # With the pages set aside, only the checker's own arithmetic, the CSV and the quiz can object.
    pages = {name: b"earlier" for name in files if name.endswith(MARKUP)}
    files = {name: data for name, data in files.items() if name not in pages}
    files |= {"STALE.txt": b"", "earlier-pages.zip": zip_bytes(pages)}
    assert passes(files)
    if exact:
        for name in ("inputs.json", "results.json"):
            # A fixture ends with its "vary", which is for class sets and changes no record.
            places = sample(last_digits(name, files[name].partition(b'"vary"')[0]), exact)
            record_property("mutants", len(places))
            assert not survivors(files, name, places)
        return
    attached = [(name, files[name]) for name in json.loads(files["results.json"])["attachments"]]
    audit = verifier.audit_record(files["inputs.json"], files["results.json"], *attached)
    keys = [key for key in audit.recomputed_keys if type(audit.values[key]) in (int, float)]
    keys += [k for k in audit.recomputed_keys if re.fullmatch(r"-?\d+/\d+", str(audit.values[k]))]
    keys = [key for key in keys if key.startswith("results.")]
    assert keys, "the checker recomputes no number"
    for key in random.Random(1).sample(keys, min(len(keys), SAMPLE_OF_COSTLY)):
        assert not passes(files, "results.json", with_larger(files["results.json"], key)), key


def with_larger(results, key):
    """results.json with one value raised by far more than any rounding."""

    def copy(place, value):
        if isinstance(value, dict):
            return {name: copy(f"{place}.{name}", part) for name, part in value.items()}
        if isinstance(value, list):
            return [copy(f"{place}.{index}", part) for index, part in enumerate(value)]
        if place != key:
            return value
        return value + "1" if isinstance(value, str) else value + abs(value) + 1

    record = json.loads(results)
    return json.dumps(record | {"results": copy("results", record["results"])}).encode()
