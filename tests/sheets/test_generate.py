"""`generate` and `new` with bad fixtures, other people's files, interruptions and company."""

import csv
import errno
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import markdown
import pytest

from feltcheck.folder import read_folder, verify_folder
from feltwork.formats.errors import InputError
from feltwork.sheets.folder import rebuild
from feltwork.sheets.folder.generate import generate_folder

ODDS = {"format": 1, "kind": "pot-odds", "pot": 40, "bets": ["50%"], "equity": "30%"}
DEAL = {"format": 1, "kind": "icm-deal", "stacks": [5, 3, 2], "payouts": [50, 30, 20]}
HAND = {"format": 1, "kind": "side-pots", "stacks": [9, 9], "blinds": [1, 2], "winners": "SB"}


def write(folder, inputs):
    folder.mkdir(parents=True, exist_ok=True)
    text = inputs if isinstance(inputs, str) else json.dumps(inputs)
    (folder / "inputs.json").write_text(text, encoding="utf-8")
    return folder


def outputs(folder):
    return {name: data for name, data in read_folder(folder).items() if name != "inputs.json"}


@pytest.fixture
def folder(tmp_path):
    generate_folder(write(tmp_path / "sheet", ODDS))
    return tmp_path / "sheet"


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (ODDS | {"pott": 1}, 'pott: is an unknown key; did you mean "pot"?'),
        (DEAL | {"stacks": [5, -3, 2]}, "stacks[1]: -3 is negative"),
        (HAND | {"line": "a c Ks7h7h"}, 'line: token 3, "Ks7h7h": "Ks7h7h" holds 7h twice'),
        ('{"format": 1,\n "kind": }', "is not valid JSON at line 2, column 10"),
        ("[]", "must be an object"),
        ({"format": 1}, "kind: is missing"),
        (ODDS | {"kind": "pot-odd"}, 'kind: "pot-odd" is unknown; did you mean "pot-odds"?'),
        (ODDS | {"kind": ["pot-odds"]}, "kind: "),
        (ODDS | {"format": 2, "later": 1}, "format: 2 is newer"),
        (ODDS | {"equity": "0.3"}, 'equity: "0.3" is not a percentage'),
        (ODDS | {"equity": "101%"}, 'equity: "101%" is more than 100%'),
        (ODDS | {"bets": ["3x"]}, 'bets[0]: "3x" is not a share of the pot'),
        (ODDS | {"title": "x" * 81}, "title: has 81 characters; the limit is 80"),
        (ODDS | {"title": "a\nb"}, "title: "),
    ],
)
def test_a_bad_fixture_is_named_and_the_old_outputs_stay(cli, folder, inputs, message):
    before = outputs(folder)
    run = cli("generate", write(folder, inputs))
    assert run.code == 2
    assert run.err.startswith(f"{folder / 'inputs.json'}: {message}")
    assert outputs(folder) == before


def test_one_bad_fixture_does_not_stop_the_others(cli, tmp_path):
    bad, good = write(tmp_path / "bad", "{"), write(tmp_path / "good", ODDS)
    assert cli("generate", bad, tmp_path / "absent", good).code == 2
    assert verify_folder(good).ok


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_fixture_saved_by_windows_gives_the_same_files(tmp_path, encoding):
    text = json.dumps(ODDS | {"title": "Café €", "format": "1"}, indent=1, ensure_ascii=False)
    clean, saved = write(tmp_path / "clean", text), write(tmp_path / "saved", "")
    (saved / "inputs.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    generate_folder(clean)
    generate_folder(saved)
    assert outputs(saved) | {"SHA256SUMS": b""} == outputs(clean) | {"SHA256SUMS": b""}
    assert verify_folder(saved).ok


def test_a_persons_text_stays_text(tmp_path):
    names = ["<script>a</script>", "=1+1", "{{ 7*7 }} [a](b)"]
    title = "*a* _b_ `c` <b>&amp; ]]> \\ {{ 7*7 }} #"
    generate_folder(write(tmp_path, DEAL | {"names": names, "title": title, "credit": "# - 1."}))
    assert verify_folder(tmp_path).ok
    page = (tmp_path / "worksheet.html").read_text(encoding="utf-8")
    readme = markdown.markdown((tmp_path / "README.md").read_text(encoding="utf-8"))
    for html in (page, readme):
        tagged = {
            unescape(text) for text in re.findall(r"<span data-key[^>]*>([^<]*)</span>", html)
        }
        assert {title, *names} <= tagged
        assert "<script" not in html
    assert set(names) <= set(ElementTree.parse(tmp_path / "cover.svg").getroot().itertext())
    with (tmp_path / "deal.csv").open(encoding="utf-8") as table:
        assert [row["name"] for row in csv.DictReader(table)] == [names[0], "'=1+1", names[2]]


@pytest.mark.parametrize("name", ["README.md", "SHA256SUMS", "checker"])
def test_a_file_that_generate_did_not_write_is_never_overwritten(cli, tmp_path, name):
    (write(tmp_path, ODDS) / name).write_text("my notes")
    run = cli("generate", tmp_path)
    assert run.code == 2
    assert f"{name}: is in the way" in run.err
    assert outputs(tmp_path) == {name: b"my notes"}


def test_each_edit_of_a_generated_file_is_kept_and_the_folder_verifies(cli, folder):
    for number in (1, 2):
        (folder / "README.md").write_text(f"my notes {number}")
        assert str(folder / ".edited" / str(number) / "README.md") in cli("generate", folder).out
    assert [(folder / f".edited/{n}/README.md").read_text() for n in (1, 2)] == [
        "my notes 1",
        "my notes 2",
    ]
    assert verify_folder(folder).ok


def test_an_edited_page_that_cannot_be_drawn_again_is_kept_too(folder):
    (folder / "worksheet.html").write_text("my page")
    (copy,) = rebuild.generate_folder(write(folder, ODDS | {"pot": 50})).edited
    assert Path(copy).read_text() == "my page"
    assert verify_folder(folder).ok
    assert "worksheet.html" in generate_folder(folder).written


def test_new_inputs_or_other_line_ends_are_no_edit(folder):
    page = folder / "worksheet.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    assert generate_folder(write(folder, ODDS | {"pot": 50})).edited == ()
    assert not (folder / ".edited").exists()


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (ODDS | {"bets": ["1/2", "1.5 pot", 0.5]}, ODDS | {"bets": ["50%", "150%", "0.5"]}),
        (DEAL | {"stacks": ["0.005k", "$3", "2 kr"], "payouts": ["50%", "30%", "20%"]}, DEAL),
        (HAND | {"line": "a c", "blinds": "1/2"}, HAND | {"line": "a c"}),
    ],
)
def test_a_fixture_reads_amounts_as_the_command_line_does(tmp_path, typed, plain):
    for name, inputs in (("typed", typed), ("plain", plain)):
        generate_folder(write(tmp_path / name, inputs))
    assert (
        outputs(tmp_path / "typed")["results.json"] == outputs(tmp_path / "plain")["results.json"]
    )
    assert verify_folder(tmp_path / "typed").ok


@pytest.mark.parametrize(("win_rate", "down"), [(0, 0.5), (-3, 0.8413), (-900, 1)])
def test_a_player_who_does_not_win(tmp_path, win_rate, down):
    """At -3, he expects to lose one deviation."""
    inputs = {"kind": "variance", "win_rate": win_rate, "deviation": 90, "hands": [90_000]}
    generate_folder(write(tmp_path, {"format": 1} | inputs))
    assert json.loads(outputs(tmp_path)["results.json"])["results"]["problems"][0]["down"] == down
    assert verify_folder(tmp_path).ok


def test_grouped_stacks_generate_with_a_warning(cli, tmp_path):
    text = json.dumps(DEAL).replace("[5, 3, 2]", "[52,500, 31,250, 12,750]")
    run = cli("generate", write(tmp_path, text))
    assert (run.code, "52,500 is read as two numbers" in run.out) == (0, True)


def test_a_fixture_in_another_code_page_is_not_misread_in_silence(tmp_path):
    text = json.dumps(ODDS | {"title": "Шансы"}, ensure_ascii=False)
    (tmp_path / "inputs.json").write_bytes(text.encode("cp1251"))
    assert 'read as Western European: "Øàíñû"' in generate_folder(tmp_path).text()
    assert verify_folder(tmp_path).ok


def test_a_change_of_kind_removes_only_untouched_files_of_its_own(folder):
    (folder / "notes.txt").write_text("mine")
    (folder / "prices.csv").write_text("edited")
    generate_folder(write(folder, DEAL))
    assert not (folder / "checker/kinds/pot_odds.py").exists()
    assert [(folder / name).read_text() for name in ("notes.txt", "prices.csv")] == [
        "mine",
        "edited",
    ]


def test_a_manifest_cannot_have_a_file_outside_its_folder_deleted(folder):
    (folder.parent / "precious").write_bytes((folder / "inputs.json").read_bytes())
    manifest = (folder / "SHA256SUMS").read_text()
    line = next(line for line in manifest.splitlines() if line.endswith("inputs.json"))
    (folder / "SHA256SUMS").write_text(manifest + line.replace("inputs.json", "../precious\n"))
    generate_folder(folder)
    assert (folder.parent / "precious").exists()


def failing_after(monkeypatch, method, calls, error):
    real, count = getattr(Path, method), itertools.count()

    def fails(*arguments):
        if next(count) >= calls:
            raise error
        return real(*arguments)

    monkeypatch.setattr(Path, method, fails)


def test_a_full_disk_leaves_the_old_files(folder, monkeypatch):
    before = outputs(folder)
    write(folder, DEAL)
    failing_after(monkeypatch, "write_bytes", 3, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(InputError, match="cannot be written: No space left"):
        generate_folder(folder)
    assert outputs(folder) == before
    assert not (folder / ".staging").exists()


@pytest.mark.parametrize("moves", range(0, 12, 2))
def test_the_run_after_an_interruption_recovers_even_with_other_inputs(folder, monkeypatch, moves):
    before = outputs(folder)
    with monkeypatch.context() as patch:
        failing_after(patch, "replace", moves, KeyboardInterrupt())
        with pytest.raises(KeyboardInterrupt):
            generate_folder(write(folder, DEAL))
    assert (folder / "SHA256SUMS").read_bytes() == before["SHA256SUMS"]
    generate_folder(write(folder, ODDS))
    assert outputs(folder) == before


def test_runs_at_once_take_turns(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(generate_folder, [write(tmp_path, ODDS)] * 4))
    assert sum(bool(outcome.written) for outcome in outcomes) == 1
    assert verify_folder(tmp_path).ok


def test_the_root_manifest_follows_the_course(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (cli("generate").code, cli("verify").code) == (2, 2)
    write(Path("worksheets/odds"), ODDS)
    assert cli("generate", "--json").json["folders"][0]["written"]
    assert cli("verify", "--json").json["ok"]

    # Naming a folder keeps the root up to date too, and its lines for other files stay.
    Path("empty").write_bytes(b"")
    other = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  empty\n"
    Path("SHA256SUMS").write_text(Path("SHA256SUMS").read_text() + other)
    assert cli("generate", write(Path("worksheets/deal"), DEAL)).code == 0
    assert other in Path("SHA256SUMS").read_text()
    assert cli("verify").code == 0

    Path("worksheets/deal").rename("elsewhere")
    run = cli("verify")
    assert run.code == 1
    assert "worksheets/deal/README.md is missing" in run.out


def test_new_keeps_an_existing_fixture(cli, folder):
    assert cli("new", "icm-deal", folder).code == 2
    assert json.loads((folder / "inputs.json").read_text()) == ODDS


@pytest.mark.parametrize("fails", ["feltwork.site.course.generate_folder", "shutil.move"])
def test_an_init_that_fails_leaves_nothing(cli, tmp_path, monkeypatch, fails):
    def full(source, target=None):
        if target:
            target.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "kept" / ".git").mkdir(parents=True)
    monkeypatch.setattr(fails, full)
    for course in ("new/course", "kept"):
        run = cli("init", tmp_path / course)
        assert (run.code, "cannot be written: No space left" in run.err) == (2, True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == [".git", "kept"]
