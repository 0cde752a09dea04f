"""Wrong sheets whose checksums are right. Each fails by the verifier's own code alone."""

import hashlib
import json
import re
import zipfile
from pathlib import Path

import pytest

from feltcheck.folder import read_folder, verify_folder
from feltwork.cards.deck import CLASS_NAMES
from feltwork.sheets.class_sets.folder import generate_class_set
from feltwork.sheets.folder.generate import generate_folder
from feltwork.solver.preflop.solution import Point

BYTES = "surrogateescape"  # so that a zip can pass for text
ROOT = Path(__file__).parents[2]


def sheet(name):
    return {n: data.decode() for n, data in read_folder(ROOT / "worksheets" / name).items()}


@pytest.fixture
def write(tmp_path):
    def with_new_checksums(files):
        encoded = {n: t.encode(errors=BYTES) for n, t in files.items() if n != "SHA256SUMS"}
        sums = "".join(f"{hashlib.sha256(d).hexdigest()}  {n}\n" for n, d in encoded.items())
        for name, data in (encoded | {"SHA256SUMS": sums.encode()}).items():
            (tmp_path / "sheet" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "sheet" / name).write_bytes(data)
        return tmp_path / "sheet"

    return with_new_checksums


@pytest.fixture
def faults(write):
    return lambda files: " ".join(verify_folder(write(files)).problems)


def changed(files, name, old, new):
    text = re.sub(old, new, files[name], count=1)
    assert text != files[name]
    return files | {name: text}


def swapped(text, one, other):
    return re.sub(f"{one}|{other}", lambda found: other if found[0] == one else one, text)


def tagged(key):
    return rf'<span data-key="results\.{key}"[^>]*>[^<]*</span>'


def test_swapped_labels(faults):
    files = sheet("pot-odds")
    files["questions.json"] = swapped(files["questions.json"], '"Fold"', '"Call"')
    assert "in call-or-fold gives label as Call, which is Fold" in faults(files)


def test_a_slip_marked_right(faults):
    files = sheet("pot-odds")
    quiz = json.loads(files["questions.json"])
    right, slip, *_ = quiz["questions"][1]["answers"]
    for part in ("label", "key", "value"):
        right[part], slip[part] = slip[part], right[part]
    assert "in equity-needed gives key" in faults(files | {"questions.json": json.dumps(quiz)})


def test_no_questions(faults):
    files = sheet("pot-odds")
    del files["questions.json"]
    assert faults(files) == "questions.json is missing"


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        (
            "pot-odds",
            rf"(?s)(Equity needed</th>\s*<td>\s*){tagged('prices.0.equity_needed')}"
            rf"(.*?)({tagged('prices.0.defence')})",
            r"\1\3\2\3",
            "Equity needed | {results.prices.0.defence}",
        ),
        ("pot-odds", r'(?s)<section class="page" id="key">.*</section>', "", "has no worked key"),
        ("pot-odds", r"(?s)(Worked key</h1>).*(<footer>)", r"\1\2", "lacks"),
        ("pot-odds", tagged("prices.0.verdict"), "fold", "Call or fold? | fold"),
        ("side-pots", tagged("pots.0.winners.0"), "UTG", ": UTG"),
        ("pot-odds", 'id="key"', 'id="key" hidden', "attribute hidden"),
        ("pot-odds", 'id="key"', 'id="key" style="display: none"', "display: none"),
        ("pot-odds", "</style>", "#key td { color: #fff }</style>", "style sheet"),
        ("pot-odds", r"(?s)(Worked key</h1>)(.*)(<footer>)", r"\1<!--\2-->\3", "lacks"),
        ("squeeze", r'(data-hand="AA">\s*<rect[^>]*>\s*<rect)', r'\1 style="fill:red"', "style"),
        ("squeeze", 'data-hand="AA"', 'data-hand="AA" transform="translate(26)"', "moves"),
        ("squeeze", "; background: #d5eee4; font-weight: bold", "", "✓"),
    ],
)
def test_a_changed_page(faults, name, old, new, fault):
    assert fault in faults(changed(sheet(name), "worksheet.html", old, new))


@pytest.mark.parametrize("notice", ["", "The pages were made from … SHA-256 was " + "0" * 64])
@pytest.mark.parametrize("claimed", [1, 2])
def test_a_notice_excuses_no_page(faults, notice, claimed):
    files = changed(sheet("pot-odds"), "worksheet.html", ">40<", ">41<") | {"STALE.txt": notice}
    files["results.json"] = files["results.json"].replace('"format": 2', f'"format": {claimed}')
    assert re.search("STALE.txt is untrue|is of format 2", faults(files))


def test_a_record_cannot_claim_an_earlier_format_than_its_page(faults):
    files = changed(sheet("pot-odds"), "results.json", '"format": 2', '"format": 1')
    assert faults(files) == "worksheet.html is of format 2, and its record of 1"


def test_the_report_on_an_earlier_format_says_what_is_missing(cli, tmp_path):
    zipfile.ZipFile(ROOT / "tests/release/stored/worksheet-1.zip").extractall(tmp_path)
    [report] = cli("verify", tmp_path, "--json").json["reports"]
    assert "earlier format 1" in " ".join(report["not_checked"])


def test_a_word_that_no_claim_covers_needs_feltwork_and_the_report_says_so(cli, write):
    folder = write(changed(sheet("pot-odds"), "worksheet.html", "folding more", "folding less"))
    assert "`feltwork verify` checks that too" in verify_folder(folder).text()
    run = cli("verify", folder)
    assert (run.code, "folding less" in run.out) == (1, True)


@pytest.fixture(scope="module")
def class_set(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    generate_class_set(ROOT / "worksheets/pot-odds", 2, 1, folder)
    return {name: data.decode(errors=BYTES) for name, data in read_folder(folder).items()}


def test_labels_swapped_in_every_file_of_a_class_set(class_set, faults):
    names = ("variants.jsonl", "answers.csv", "moodle.xml")
    files = class_set | {name: swapped(class_set[name], "Fold", "Call") for name in names}
    assert "variant 1: in call-or-fold gives label as Call" in faults(files)


def test_a_verdict_in_a_class_set_s_key(class_set, faults):
    files = changed(class_set, "key.html", tagged("prices.0.verdict"), "raise")
    assert "variant 1: key.html has “Call or fold? | raise" in faults(files)


def test_any_word_of_a_class_set(class_set, write, cli):
    assert cli("verify", write(class_set)).code == 0
    assert cli("verify", write(changed(class_set, "students.html", "largest", "least"))).code == 1


@pytest.mark.parametrize(
    ("parts", "one", "other", "fault"),
    [
        (("strategy", "ev"), "AA", "72o", "72o earns more than aces"),
        (("strategy",), "AA", "72o", "aces fold"),
        (("strategy", "ev"), "AKo", "83o", "83o earns far more than"),
        (("strategy",), "AQo", "32o", "AQo folds a clear profit"),
    ],
)
def test_two_hands_swapped_in_every_file(tmp_path, monkeypatch, parts, one, other, fault):
    order = [CLASS_NAMES.index({one: other, other: one}.get(hand, hand)) for hand in CLASS_NAMES]
    for part in parts:
        true = getattr(Point, part).func
        monkeypatch.setattr(Point, part, property(lambda at, true=true: true(at)[:, order]))
    inputs = {"format": 1, "kind": "preflop-charts", "charts": [{"stack": 30, "hands": [one]}]}
    (tmp_path / "inputs.json").write_text(json.dumps(inputs))
    generate_folder(tmp_path)
    assert fault in " ".join(verify_folder(tmp_path).problems)
