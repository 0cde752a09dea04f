"""A folder copied elsewhere, under other Pythons and with nothing installed."""

import io
import json
import os
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import pytest

from feltcheck.folder import read_folder
from feltwork.sheets.folder.generate import find_folders, generate_folder
from feltwork.sheets.folder.packing import pack
from feltwork.sheets.kind import find_kind
from feltwork.site.worksheets import read_worksheet
from tests.extras import python
from tests.sheets.some_sheets import some_sheets

ROOT = Path(__file__).parents[2]
BY_KIND = {json.loads((f / "inputs.json").read_bytes())["kind"]: f for f in find_folders(ROOT)}


def bare(folder, *arguments):
    """The oldest Python that a folder supports, isolated and without site-packages."""
    command = [python("3.10"), "-I", "-S", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def every_file(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def copy(tmp_path):
    def packed(kind):
        pack(BY_KIND[kind], tmp_path / "a copy é")
        return tmp_path / "a copy é"

    return packed


def edit(folder, **changes):
    path = folder / "inputs.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def run_the_four_commands(folder, optimised=True):
    """The third is the first again, and so it is enough that no byte has changed in between."""
    before = every_file(folder)
    standalone = find_kind(json.loads(before[folder / "inputs.json"])["kind"]).standalone
    standalone &= not json.loads(before[folder / "results.json"])["attachments"]
    for command in [["verify.py"], ["generate.py"]] + [["-O", "verify.py"]] * optimised:
        run = bare(folder, *command)
        if command == ["generate.py"] and not standalone:
            assert (run.returncode, "pip install" in run.stderr) == (2, True), run.stderr
        else:
            assert run.returncode == 0, run.stdout + run.stderr
        assert "stale" not in run.stdout
        assert every_file(folder) == before


@pytest.mark.parametrize("folder", some_sheets(), ids=lambda folder: folder.name)
def test_the_four_commands_pass_on_a_download_and_change_no_byte(folder, tmp_path):
    archive = read_worksheet(folder).made_whole().archive
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "é é")
    # -O changes the code, which the folders of a kind share.
    run_the_four_commands(tmp_path / "é é" / folder.name, optimised=folder in BY_KIND.values())


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    top = tmp_path_factory.mktemp("checkout")
    ignored = shutil.ignore_patterns("__pycache__", "*.bin", "static")
    shutil.copytree(ROOT / "generator", top / "generator", ignore=ignored)
    return top


@pytest.mark.parametrize("name", ["pot-odds", "outs", "missing-bet-size", "solved-river"])
def test_the_four_commands_pass_in_the_repository(name, checkout):
    folder = shutil.copytree(ROOT / "worksheets" / name, checkout / "worksheets" / name)
    assert (folder / "checker").is_dir() == (name == "missing-bet-size")
    run_the_four_commands(folder)


def test_a_thin_folder_is_rebuilt_thin_in_the_repository_and_whole_elsewhere(checkout, tmp_path):
    for top, whole in ((checkout, False), (tmp_path, True)):
        folder = shutil.copytree(BY_KIND["side-pots"], top / "worksheets" / "mine")
        (folder / "results.json").unlink()
        generate_folder(folder)
        assert (folder / "checker").is_dir() == (folder / "maker").is_dir() == whole
        assert bare(folder, "verify.py").returncode == 0


@pytest.mark.parametrize(("script", "code"), [("generate.py", 2), ("verify.py", 1)])
def test_a_thin_folder_that_was_copied_away_says_how_to_get_its_modules(script, code, tmp_path):
    run = bare(shutil.copytree(BY_KIND["pot-odds"], tmp_path / "away"), script)
    assert (run.returncode, "feltwork pack" in run.stderr) == (code, True)


def test_the_bare_generator_really_rebuilds_the_numbers(copy):
    folder = copy("missing-bet-size")
    before = every_file(folder)
    (folder / "results.json").unlink()
    (folder / "ledger.csv").write_text("lost")
    assert bare(folder, "generate.py").returncode == 0
    assert every_file(folder) == before | {folder / ".edited/1/ledger.csv": b"lost"}


def test_a_new_experiment_verifies_with_its_pages_stale_until_feltwork_redraws_them(copy):
    folder = copy("pot-odds")
    edit(folder, pot=30)
    run = bare(folder, "verify.py")
    assert run.returncode == 1
    assert "inputs.json has changed" in run.stdout
    assert "altered" not in run.stdout

    assert "no longer describe" in bare(folder, "generate.py").stdout
    run = bare(folder, "verify.py")
    assert run.returncode == 0
    assert "stale: README.md, cover.svg, worksheet.html" in run.stdout
    assert "every number in prices.csv" in run.stdout
    assert not [path for path in folder.iterdir() if path.suffix in (".html", ".md", ".svg")]

    generate_folder(folder)
    run = bare(folder, "verify.py")
    assert (run.returncode, "stale" in run.stdout) == (0, False)
    assert not (folder / "earlier-pages.zip").exists()


def test_undoing_an_experiment_restores_every_byte(copy):
    folder = copy("pot-odds")
    before = every_file(folder)
    for pot in (30, 50):
        edit(folder, pot=pot)
        assert "stale" in bare(folder, "generate.py").stdout
    (folder / "inputs.json").write_bytes(before[folder / "inputs.json"])
    assert bare(folder, "generate.py").returncode == 0
    assert every_file(folder) == before


def test_a_folder_with_an_edited_page_stays_stale_and_says_why(copy):
    folder = copy("pot-odds")
    inputs = (folder / "inputs.json").read_bytes()
    (folder / "README.md").write_text("Mine")
    edit(folder, pot=30)
    for _ in ("changed", "restored"):
        assert "README.md was edited or missing" in bare(folder, "generate.py").stdout
        run = bare(folder, "verify.py")
        assert (run.returncode, "must not be handed out" in run.stdout) == (0, True)
        (folder / "inputs.json").write_bytes(inputs)
    assert (folder / ".edited/1/README.md").read_text() == "Mine"


def test_the_scripts_end_without_a_traceback(copy):
    folder = copy("pot-odds")
    edit(folder, pot=-5)
    run = bare(folder, "generate.py")
    assert run.returncode == 2
    assert run.stderr.endswith("inputs.json: pot: -5 is negative\n")
    for script, module, code in (
        ("verify.py", "checker/files/views.py", 1),
        ("generate.py", "maker/sheets/record.py", 2),
    ):
        (folder / module).unlink()
        run = bare(folder, script)
        assert run.returncode == code
        assert "missing or damaged" in run.stdout + run.stderr


def test_another_python_zone_locale_and_hash_seed_give_the_same_bytes(tmp_path):
    records = {f: json.loads((f / "results.json").read_bytes()) for f in find_folders(ROOT)}
    # An attachment, such as counted showdowns, needs NumPy.
    plain = {record["kind"]: f for f, record in records.items() if not record["attachments"]}
    for kind in (kind for kind in plain if find_kind(kind).standalone):
        for place in ("here", "there"):
            (tmp_path / place / kind).mkdir(parents=True)
            shutil.copy(plain[kind] / "inputs.json", tmp_path / place / kind)
        generate_folder(tmp_path / "here" / kind)
    # The exact kinds need only pure-Python packages, which any version can borrow.
    path = os.pathsep.join([str(ROOT / "generator"), sysconfig.get_path("purelib")])
    settings = {"PYTHONPATH": path, "PYTHONHASHSEED": "4242", "TZ": "Asia/Kathmandu", "LC_ALL": "C"}
    settings |= {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONDONTWRITEBYTECODE": "1"}
    program = (
        "from pathlib import Path; from feltwork.sheets.folders import generate_folder\n"
        "for folder in Path().iterdir(): generate_folder(folder)"
    )
    command = [python("3.13"), "-c", program]
    subprocess.run(command, cwd=tmp_path / "there", env=os.environ | settings, check=True)
    assert read_folder(tmp_path / "there") == read_folder(tmp_path / "here")


def test_the_course_verifier_needs_nothing_installed():
    command = [
        python("3.10"),
        "-B",
        "-S",
        "generator/verify.py",
        "--json",
        "worksheets/missing-bet-size",
    ]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    assert json.loads(run.stdout)["ok"]
