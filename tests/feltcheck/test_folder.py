"""What the verifier says about damaged folders."""

import ast
import hashlib
import json
import random

import pytest

from feltcheck.folder import read_folder, verify_files, verify_folder


@pytest.fixture
def files(root):
    return read_folder(root / "worksheets/pot-odds")


def problems(files, **options):
    if options.get("resummed"):
        listed = {name: data for name, data in files.items() if name != "SHA256SUMS"}
        sums = (f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in listed.items())
        files = files | {"SHA256SUMS": "".join(sums).encode()}
    return verify_files("sheet", files).problems


def test_the_report_says_what_was_and_was_not_established(files):
    text = verify_files("sheet", files).text()
    assert all(f"\n  {head}: " in text for head in ("recomputed", "cross-checked", "not checked"))


def test_missing_extra_and_altered_files_are_named(files):
    del files["cover.svg"]
    files |= {"notes.txt": b"", "verify.py": b"pass"}
    assert sorted(problems(files)) == [
        "cover.svg is missing",
        "notes.txt is extra: SHA256SUMS does not list it",
        "verify.py was altered: its checksum differs from SHA256SUMS",
    ]


@pytest.mark.parametrize("name", ["cover.svg", "prices.csv", "worksheet.html", "results.json"])
def test_a_file_is_missed_even_when_the_manifest_forgets_it(files, name):
    del files[name]
    assert problems(files, resummed=True) == [f"{name} is missing"]


def test_a_checkout_with_crlf_is_told_so(files):
    found = problems({name: data.replace(b"\n", b"\r\n") for name, data in files.items()})
    assert "results.json has CRLF" in " ".join(found)
    assert all("CRLF" in problem for problem in found)


def test_edited_inputs_are_not_called_corrupt(files):
    [problem] = problems(files | {"inputs.json": files["inputs.json"].replace(b"40", b"41")})
    assert problem.startswith("inputs.json has changed")


@pytest.mark.parametrize(
    ("added", "fault"),
    [
        ("<p>Call 12 more</p>", "shows '12', which is tagged with no key"),
        ("<p>Call ½ more</p>", "shows '½'"),
        ("<p>&#55;</p>", "shows '7'"),
        ('<p title="12">a</p>', "the attribute title"),
        ("<svg><desc>12</desc></svg>", "shows '12'"),
        ("<svg><text><![CDATA[12]]></text></svg>", "shows "),
        ('<style>p::after { content: "12" }</style>', "style sheet"),
        ('<b data-key="results.nothing">12</b>', "results.json does not hold"),
        ("<script></script>", "holds a <script>"),
    ],
)
def test_a_number_cannot_be_slipped_into_a_page(files, added, fault):
    page = files["worksheet.html"].replace(b"</body>", f"{added}</body>".encode())
    assert fault in " ".join(problems(files | {"worksheet.html": page}, resummed=True))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"bonus": 12}, "bonus is accounted for by no check"),
        ({"summary": "Call with 12%."}, "summary holds a number"),
        ({"format": 3}, "results.json has format 3, and this verifier reads format 2"),
        ({"attachments": ["proof.json"]}, "attachments.0 is accounted for by no check"),
    ],
)
def test_a_number_cannot_be_slipped_into_the_record(files, change, fault):
    record = json.dumps(json.loads(files["results.json"]) | change).encode()
    assert fault in " ".join(problems(files | {"results.json": record}, resummed=True))


def test_a_csv_cannot_lose_a_row_or_a_column(files):
    lines = files["prices.csv"].splitlines(keepends=True)
    for table in (lines[:-1], [line.partition(b",")[2] for line in lines]):
        assert problems(files | {"prices.csv": b"".join(table)}, resummed=True)


@pytest.mark.parametrize(
    "name",
    ["inputs.json", "results.json", "prices.csv", "cover.svg", "worksheet.html", "SHA256SUMS"],
)
def test_any_damage_is_a_finding_and_never_a_crash(files, name):
    draw, whole = random.Random(name), files[name]
    damaged = [b"", b"null", b"{}", b"[" * 100_000, b"<a>" * 5000, draw.randbytes(300)]
    damaged += [whole[: draw.randrange(len(whole) * 9 // 10)] for _ in range(6)]
    for data in damaged:
        assert problems(files | {name: data}, resummed=name != "SHA256SUMS"), data[-40:]


def test_litter_is_passed_over_and_an_empty_folder_fails(files, tmp_path):
    assert "not a worksheet" in verify_folder(tmp_path).text()
    litter = dict.fromkeys((".DS_Store", "checker/__pycache__/a.pyc", "worksheet.pdf"), b"1")
    for name, data in (files | litter).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert verify_folder(tmp_path).ok


def test_the_verifier_has_no_assert_and_no_absolute_import_of_itself(root):
    for path in (root / "generator/feltcheck").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes(), feature_version=(3, 10))):
            assert not isinstance(node, ast.Assert), path
            if isinstance(node, ast.ImportFrom) and not node.level:
                assert not node.module.startswith("feltcheck"), path


def test_a_label_that_is_not_the_kinds_fails(files):
    files["results.json"] = files["results.json"].replace(b'"exact"', b'"sampled"', 1)
    assert "labels.0 is sampled, but should be exact" in " ".join(problems(files, resummed=True))
