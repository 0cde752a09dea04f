"""A folder copied elsewhere, under other Pythons and with nothing installed."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from feltcheck.folder import read_folder
from feltwork.sheets.folders import find_folders, generate_folder
from feltwork.sheets.kind import find_kind

ROOT = Path(__file__).parents[2]
BY_KIND = {json.loads((f / "inputs.json").read_bytes())["kind"]: f for f in find_folders(ROOT)}


def find_python(version):
    """That version if this machine has it, and otherwise the one that runs the tests."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for python in (
        *pyenv.glob(f"versions/{version}.*/bin/python"),
        shutil.which(f"python{version}"),
    ):
        if python and subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return python
    return sys.executable


OLDEST, NEWEST = find_python("3.10"), find_python("3.13")


def bare(folder, *arguments):
    """Isolated, and without site-packages."""
    command = [OLDEST, "-I", "-S", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def every_file(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def copy(tmp_path):
    return lambda kind: Path(shutil.copytree(BY_KIND[kind], tmp_path / "a copy é"))


def edit(folder, **changes):
    path = folder / "inputs.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


@pytest.mark.parametrize("kind", sorted(BY_KIND))
def test_the_four_commands_pass_and_change_no_byte(kind, copy):
    folder = copy(kind)
    before = every_file(folder)
    commands = [["verify.py"], ["generate.py"], ["verify.py"], ["-O", "verify.py"]]
    if not find_kind(kind).standalone:
        run = bare(folder, "generate.py")
        assert (run.returncode, "pip install" in run.stderr) == (2, True)
        commands = commands[-1:]
    for command in commands:
        run = bare(folder, *command)
        assert run.returncode == 0, run.stdout + run.stderr
        assert "stale" not in run.stdout
    assert every_file(folder) == before


def test_the_bare_generator_really_rebuilds_the_numbers(copy):
    folder = copy("missing-bet-size")
    before = every_file(folder)
    (folder / "results.json").unlink()
    (folder / "ledger.csv").write_text("lost")
    assert bare(folder, "generate.py").returncode == 0
    assert every_file(folder) == before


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

    generate_folder(folder)
    run = bare(folder, "verify.py")
    assert (run.returncode, "stale" in run.stdout) == (0, False)


def test_undoing_an_experiment_restores_every_byte(copy):
    folder = copy("pot-odds")
    before = every_file(folder)
    for pot in (30, 50):
        edit(folder, pot=pot)
        assert "stale" in bare(folder, "generate.py").stdout
    (folder / "inputs.json").write_bytes(before[folder / "inputs.json"])
    assert bare(folder, "generate.py").returncode == 0
    assert every_file(folder) == before


def test_the_scripts_end_without_a_traceback(copy):
    folder = copy("pot-odds")
    edit(folder, pot=-5)
    run = bare(folder, "generate.py")
    assert run.returncode == 2
    assert run.stderr.endswith("inputs.json: pot: -5 is negative\n")
    for script, module, code in (
        ("verify.py", "checker/views.py", 1),
        ("generate.py", "maker/sheets/record.py", 2),
    ):
        (folder / module).unlink()
        run = bare(folder, script)
        assert run.returncode == code
        assert "missing or damaged" in run.stdout + run.stderr


def test_another_python_zone_locale_and_hash_seed_give_the_same_bytes(tmp_path):
    kinds = [kind for kind in BY_KIND if find_kind(kind).standalone]
    for kind in kinds:
        for place in ("here", "there"):
            (tmp_path / place / kind).mkdir(parents=True)
            shutil.copy(BY_KIND[kind] / "inputs.json", tmp_path / place / kind)
        generate_folder(tmp_path / "here" / kind)
    # The exact kinds need only pure-Python packages, which any version can borrow.
    path = os.pathsep.join([str(ROOT / "generator"), sysconfig.get_path("purelib")])
    settings = {"PYTHONPATH": path, "PYTHONHASHSEED": "4242", "TZ": "Asia/Kathmandu", "LC_ALL": "C"}
    settings |= {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONDONTWRITEBYTECODE": "1"}
    program = (
        "from pathlib import Path; from feltwork.sheets.folders import generate_folder\n"
        "for folder in Path().iterdir(): generate_folder(folder)"
    )
    command = [NEWEST, "-c", program]
    subprocess.run(command, cwd=tmp_path / "there", env=os.environ | settings, check=True)
    assert read_folder(tmp_path / "there") == read_folder(tmp_path / "here")


def test_the_course_verifier_needs_nothing_installed():
    command = [OLDEST, "-B", "-S", "generator/verify.py", "--json", "worksheets/missing-bet-size"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    assert json.loads(run.stdout)["ok"]
