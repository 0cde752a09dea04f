"""`feltwork pack`: a copy that stands alone, and no checksum made good on the way."""

import shutil
import zipfile

import pytest

from feltcheck.folder import read_folder


@pytest.fixture
def thin(root, tmp_path):
    return shutil.copytree(root / "worksheets" / "pot-odds", tmp_path / "thin")


def test_a_packed_copy_verifies_and_the_original_is_untouched(cli, thin, tmp_path):
    before = read_folder(thin)
    written = cli("pack", thin, "--out", tmp_path / "a" / "copy", "--json").json["written"]
    assert {"checker/kinds/pot_odds.py", "maker/sheets/kinds/pot_odds/sheet.py"} < set(written)
    assert cli("verify", tmp_path / "a" / "copy").code == 0
    assert read_folder(thin) == before


@pytest.mark.parametrize("name", ["worksheet-1", "class-set-1"])
def test_a_whole_folder_is_copied_as_it_is(cli, root, tmp_path, name):
    zipfile.ZipFile(root / "tests/release/stored" / f"{name}.zip").extractall(tmp_path / "old")
    assert cli("pack", tmp_path / "old", "--out", tmp_path / "copy").code == 0
    assert read_folder(tmp_path / "copy") == read_folder(tmp_path / "old")


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        ("results.json", "results.json: has changed since"),
        ("inputs.json", "inputs.json: has changed since"),
        ("SHA256SUMS", "is not generated yet"),
    ],
)
def test_a_changed_folder_is_refused(cli, thin, tmp_path, damaged, cause):
    (thin / damaged).write_text("{}")
    run = cli("pack", thin, "--out", tmp_path / "copy")
    assert (run.code, cause in " ".join(run.err.split())) == (2, True)
    assert not (tmp_path / "copy").exists()


def test_nothing_is_overwritten(cli, thin, tmp_path):
    before = read_folder(tmp_path)
    for out in (thin, tmp_path, thin / "README.md"):
        assert "exists already" in cli("pack", thin, "--out", out).err
    assert "no inputs.json" in cli("pack", tmp_path / "nowhere", "--out", tmp_path / "copy").err
    assert read_folder(tmp_path) == before
