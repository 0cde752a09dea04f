"""What earlier releases offered still stands, and what they stored still opens.

Add to surface.txt and stored/. Never change or remove what is there.
"""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import feltwork
from feltwork.formats.records import load
from feltwork.sheets.kind import find_kind, kind_names
from feltwork.solver.jobs import Job, run_jobs
from feltwork.web.dispatch import call
from tests.release.surface import STORED, surface

FIXTURES = [
    fixture
    for path in sorted(STORED.glob("fixtures-*.json"))
    for fixture in json.loads(path.read_bytes())
]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def test_the_public_surface_is_the_listed_one(cli):
    listed = set(Path(__file__).with_name("surface.txt").read_text().splitlines())
    offered = set(surface(lambda command: cli(*command.split(), "--json").json))
    assert not listed - offered, "a released function, flag, field or route is gone"
    assert not offered - listed, "add these to surface.txt, or keep them private"


def test_the_functions_return_what_their_commands_print(cli):
    assert (
        feltwork.prize_equity([5, 3, 2], [7, 3])
        == cli("icm", "--stacks", "5,3,2", "--payouts", "7,3", "--json").json
    )
    assert feltwork.count_range("AK", board="Ks7h2d")["combos"] == 12
    assert feltwork.showdown_equity("KhKd", "AA:0.25,QQ", board="2c3d7h8sJc")["exact"][0] == "4/5"
    assert feltwork.advise("hand-1.json") == cli("advise", "hand-1.json", "--json").json
    assert feltwork.solve("spot-1.json")["oop_value"] == pytest.approx(0.5, abs=0.002)
    with pytest.raises(feltwork.InputError, match="stack"):
        feltwork.advise({"stack": -1})


def test_every_kind_has_a_stored_fixture():
    assert {fixture["kind"] for fixture in FIXTURES} == set(kind_names())


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture["kind"])
def test_a_fixture_opens(fixture):
    assert load(find_kind(fixture["kind"]).fixture, fixture).format == 1


@pytest.mark.parametrize("name", ["worksheet-1", "worksheet-2", "class-set-1", "class-set-2"])
def test_a_folder_verifies_and_generates_again(cli, name):
    """If pages are drawn otherwise than in a release, the record's format must be raised."""
    flags = ("--variants", 2, "--seed", 1) if name.startswith("class-set") else ()
    zipfile.ZipFile(f"{name}.zip").extractall(name)
    inputs = Path(name, "inputs.json").read_bytes()
    for command in (("verify", name), ("generate", name, *flags), ("verify", name)):
        run = cli(*command)
        assert run.code == 0, run.out + run.err
    assert Path(name, "inputs.json").read_bytes() == inputs


def test_a_folder_that_its_own_bare_script_left_stale_verifies(cli):
    zipfile.ZipFile("worksheet-1.zip").extractall("old")
    inputs = Path("old/inputs.json")
    inputs.write_text(json.dumps(json.loads(inputs.read_bytes()) | {"title": "Another"}))
    subprocess.run([sys.executable, "-I", "-S", "old/generate.py"], check=True)
    [report] = cli("verify", "old", "--json").json["reports"]
    assert "worksheet.html" in report["stale"]
    assert "the stale pages" in " ".join(report["not_checked"])


def test_a_folder_s_own_script_finds_the_installed_package():
    zipfile.ZipFile("worksheet-1.zip").extractall("old")
    Path("old/worksheet.html").unlink()
    subprocess.run([sys.executable, "old/generate.py"], check=True)
    assert Path("old/worksheet.html").is_file()


def test_a_spec_a_hand_a_certificate_and_a_solution_open(cli):
    assert cli("tree", "show", "spec-1.json", "--json").json["actions"][-1] == "r2.5"
    assert cli("advise", "hand-1.json", "--json").json["header"] == "BB vs BTN"
    assert cli("verify", "certificate-1.json").code == 0
    solved = cli("advise", "--solution", "solution-1.bin", "--json").json
    assert solved["hands"]["AsAh"]["strategy"] == {"a": 1}


@pytest.mark.parametrize("name", ["solution-1.bin", "solution-2.bin"])
def test_a_solution_of_any_format_gives_its_errors(cli, name):
    aces = cli("advise", "--solution", name, "--json").json["hands"]["AsAh"]
    assert aces["ev_error"].keys() == aces["ev"].keys()


def test_a_stored_flop_is_not_solved_again(cli):
    Path("flop").mkdir()
    fixture, *_ = json.loads(Path("fixtures-flops-1.json").read_bytes())
    Path("flop/inputs.json").write_text(json.dumps(fixture))
    shutil.copy("solves-1.json", "flop/solves.json")
    run = cli("generate", "flop")
    assert (run.code, run.err, cli("verify", "flop").code) == (0, "", 0)
    assert Path("flop/solves.json").read_bytes() == Path("solves-1.json").read_bytes()


def test_a_checkpoint_is_taken_up_where_it_stopped(cli):
    flags = ("--checkpoint", "checkpoint-1.bin", "--max-iterations", 1, "--json")
    assert cli("solve", "spot-1.json", *flags).json["iterations"] == 20


def test_a_checkpoint_of_format_2_holds_what_it_held(cli):
    flags = ("--checkpoint", "locked-turn-checkpoint-2.bin", "--max-iterations", 1, "--json")
    record = cli("solve", "locked-turn-1.json", *flags).json
    assert record["iterations"] == 20
    assert record["exploitability_pct"] == pytest.approx(1.018504, abs=1e-4)


def test_a_saved_solution_opens_at_any_line_and_takes_locks(cli):
    root = cli("solve", "saved-turn-1.bin", "--json").json
    assert (root["iterations"], root["oop_value"]) == (66, 0.774039)
    evs = sum(each["share"] * each["ev"] for each in root["made"].values())
    assert evs == pytest.approx(16 * 0.774039, abs=1e-3)
    river = cli("solve", "saved-turn-1.bin", "--line", "x x 9h a", "--json").json
    assert river["actions"] == pytest.approx({"f": 0.651929, "c": 0.348071}, abs=1e-5)
    locked = cli("solve", "saved-turn-1.bin", "--locks", "locks-1.json", "--json").json
    assert locked["oop_value"] == pytest.approx(1, abs=0.002)


def test_a_stored_job_is_not_run_again():
    job = Job(json.dumps, "never run", release="0.1.0")
    Path("jobs").mkdir()
    Path("job-1.bin").rename(Path("jobs", job.key))
    assert run_jobs([job], Path("jobs")) == [b"stored"]


@pytest.mark.parametrize("link", json.loads((STORED / "links-1.json").read_bytes()), ids=str)
def test_a_link_opens(link):
    assert call(link["call"], link["state"])
