"""Histories in folders and zips: a bad file costs only itself, and is named."""

import zipfile

import pytest

from feltwork.table.history import archives
from feltwork.table.history.files import read_hands
from tests.table.test_history import HAND, HEADS_UP
from tests.table.test_readers import sample


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def test_a_folder_is_read_with_its_zips_and_what_is_not_read_is_named(cli, tmp_path):
    (tmp_path / "march").mkdir()
    (tmp_path / "march" / "party.txt").write_bytes(sample("partypoker.txt").encode() + b"\0\n")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "notes.txt").write_text("Play tighter.")
    inner = zipped(tmp_path / "cut.zip", {"a.txt": HAND}).read_bytes()
    (tmp_path / "cut.zip").write_bytes(inner[:-30])
    files = {"a.txt": HAND.encode("utf-16"), "b.txt": HAND[:300], "c.zip": inner}
    zipped(tmp_path / "gg.zip", files | {"__MACOSX/._a.txt": b"\0\5"})
    run = cli("ledger", tmp_path, "--json")
    assert [hand["total_pot"] for hand in run.json["hands"]] == ["13", "27/2"]
    assert run.json["hands"][0]["source"]["file"].endswith("gg.zip/a.txt")
    for said in (
        "cut.zip: is a damaged zip",
        "gg.zip/b.txt: line 1: hand 1: the hand is cut short",
        "gg.zip/c.zip: is a zip inside a zip",
        "notes.txt: holds no hand",
    ):
        assert said in run.err
    assert len(run.json["skipped"]) == 4


def test_a_zip_that_unpacks_past_the_limit_is_refused_unopened(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1_000_000)
    run = cli("ledger", zipped(tmp_path / "big.zip", {"a.txt": HAND, "b.txt": " " * 2_000_000}))
    assert run.code == 2
    assert "big.zip: unpacks to 2 MB, and the limit is 1 MB" in run.err


def test_an_empty_folder_is_refused(cli, tmp_path):
    run = cli("ledger", tmp_path)
    assert (run.code, "is a folder with no files" in run.err) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("phh", [False, True])
def test_a_long_file_gives_the_same_hands_in_pieces(encoding, phh, tmp_path, monkeypatch):
    sites = [sample(name) for name in ("winamax.txt", "ipoker.xml", "888poker.txt")]
    hands = [f"[{n}]\n\n{HEADS_UP}" for n in range(4)] if phh else [*sites, HAND[:300]] * 2
    text = "\n\n".join(hands).replace("\nSeat 2", "\n\nSeat 2")
    (path := tmp_path / "long.txt").write_text(text, encoding=encoding, newline="\r\n")
    monkeypatch.setattr(archives, "_PIECE_BYTES", 50)
    pieced = list(archives.read_paths([path]))
    assert (pieced, len(pieced)) == (list(read_hands(text, file=str(path))), len(hands))
