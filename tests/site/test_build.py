"""A coach's own small site, built by the command with no npm."""

import hashlib
import html
import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest

from feltwork.site import downloads

CONFIG = """site_name: Study group
docs_dir: content
theme: {name: material}
plugins: [search, feltwork]
"""
HOME = "# Welcome\n\n<!-- feltwork: gallery -->\n\n<!-- feltwork: pages notes -->\n"
HOSTILE = """</title><script>alert(1)</script> {{ 7*7 }} "q" *a* <!-- feltwork: no -->"""
TOOL = """---
script: tools/ledger.js
examples: [{label: "</script><b>", call: ledger.show, args: {start: flop, pot: "%s", stack: "9"}}]
---
# Tool
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.fixture
def course(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path / "nothing downloaded")
    monkeypatch.setenv("PATH", "")
    write(tmp_path / "mkdocs.yml", CONFIG)
    write(tmp_path / "content/index.md", HOME)
    write(tmp_path / "content/notes/tool.md", TOOL % 20)
    assert cli("new", "missing-bet-size", "worksheets/mine").code == 0
    inputs = tmp_path / "worksheets/mine/inputs.json"
    write(
        inputs, json.dumps(json.loads(inputs.read_text()) | {"title": HOSTILE, "summary": HOSTILE})
    )
    assert cli("generate").code == 0
    return tmp_path


def digests(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest() for path in files}


def test_without_npm_every_page_is_built_and_users_text_stays_text(course, cli):
    run = cli("site", "build", "--json")
    assert (run.json["pages"], run.json["live_tools"]) == (3, False)
    assert "npm is not installed" in run.err
    for page in ("index.html", "worksheets/mine/index.html"):
        text = (course / "site" / page).read_text(encoding="utf-8")
        assert HOSTILE in html.unescape(text)
        assert not re.search(r'<script>alert|"q"|<em>a</em>', text)
        assert "fonts.googleapis" not in text
    assert "<script>alert" not in (course / "site/search/search_index.json").read_text()

    tool = (course / "site/notes/tool/index.html").read_text(encoding="utf-8")
    [example] = json.loads(re.search(r'id="fw-examples"[^>]*>(.*?)</script>', tool)[1])
    assert (example["label"], example["result"]["total_pot"]) == ("</script><b>", "20")


def test_the_download_is_the_folder_verifies_and_has_the_same_bytes_again(course, cli):
    download = course / "site/worksheets/mine/mine.zip"
    assert cli("site", "build").code == 0
    first = download.read_bytes()
    zipfile.ZipFile(io.BytesIO(first)).extractall(course / "unpacked")
    assert digests(course / "unpacked/mine") == digests(course / "worksheets/mine")
    subprocess.run([sys.executable, "-I", "-S", "verify.py"], cwd="unpacked/mine", check=True)

    for path in (course / "worksheets/mine").rglob("*"):
        os.utime(path, (1e9, 1e9))
    write(course / "worksheets/mine/.DS_Store", "litter")
    assert cli("site", "build").code == 0
    assert download.read_bytes() == first


def test_every_fault_is_named_and_the_old_site_stays(course, cli):
    write(course / "site/index.html", "the old site")
    shutil.copytree(course / "worksheets/mine", course / "worksheets/edited")
    write(course / "worksheets/edited/ledger.csv", "altered")
    write(course / "worksheets/new/inputs.json", "{}")
    write(course / "content/notes/tool.md", TOOL % -5)
    write(course / "content/link.md", "[gone](gone.md)\n\n<!-- feltwork: gallery min -->")
    run = cli("site", "build")
    assert run.code == 2
    for fault in (
        "edited: ledger.csv was altered",
        "new: SHA256SUMS is missing",
        'notes/tool.md: examples: "</script><b>": pot: -5 is negative',
        "'gone.md'",
        'link.md: there is no worksheet "min"; did you mean "mine"?',
    ):
        assert fault in run.err
    assert [path.read_text() for path in (course / "site").iterdir()] == ["the old site"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (None, "mkdocs.yml: is not here"),
        ("site_name: [", "mkdocs.yml: "),
        (CONFIG.replace("content", "lessons"), "docs_dir"),
        (CONFIG.replace(", feltwork", ""), "mkdocs.yml: plugins: must list feltwork"),
        (CONFIG.replace("material", "mkdocs"), "must be material"),
        (CONFIG + "site_dir: worksheets", "site_dir: holds files that are not a built site"),
    ],
)
def test_a_bad_configuration_gets_a_message(tmp_path, monkeypatch, cli, config, message):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "content/index.md", "# Home")
    write(tmp_path / "worksheets/mine/inputs.json", "{}")
    if config:
        write(tmp_path / "mkdocs.yml", config)
    run = cli("site", "build")
    assert (run.code, message in run.err) == (2, True), run.err
    assert (tmp_path / "worksheets/mine/inputs.json").exists()


def test_serving_on_a_port_in_use_gets_a_message(course, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("site", "serve", "--port", taken.getsockname()[1])
    assert run.code == 2
    assert "port: cannot serve on" in run.err
