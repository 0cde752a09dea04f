"""A course that starts with our lessons, and one that holds its keys back."""

import json
import re
from pathlib import Path

import pytest

from feltwork.site import assets, library
from feltwork.site.downloads import DownloadError


@pytest.fixture(autouse=True)
def no_interpreter(monkeypatch):
    def no_network():
        raise DownloadError("no network")

    monkeypatch.setattr(assets, "interpreter_files", no_network)


def test_every_lesson_comes_with_what_it_needs_and_links_to_nothing_else(root):
    for page in library.chosen("lessons", ["all"]):
        files = library.library_files([page], ["lessons/index.md", "tools/index.md"])
        text = files[f"content/{page}"].decode()
        opened = {f"content/tools/{tool}.md" for tool in re.findall(r'tool\(".*?", "(.*?)"', text)}
        assert opened <= files.keys()
        for name in re.findall(r"\w+: ([\w-]+)", "".join(re.findall("worksheets: {(.*)}", text))):
            path = f"worksheets/{name}/inputs.json"
            assert files[path] == (root / path).read_bytes()
        for target in re.findall(r"\]\(([^)#]+\.md)", text):
            path = (root / "content" / page).parent / target
            place = path.resolve().relative_to(root.resolve()).as_posix()
            assert place in files or place.endswith("index.md"), (page, target)


def test_an_unknown_lesson_is_named_and_nothing_is_written(cli, tmp_path):
    run = cli("init", tmp_path / "mine", "--lesson", "pot-ods")
    assert 'lesson: "pot-ods" is unknown; did you mean "pot-odds"?' in run.err
    assert not (tmp_path / "mine").exists()
    assert "pot-odds" in cli("init", "--list", "--json").json["lessons"]


def test_a_course_of_our_lessons_builds_and_gives_no_held_key_away(cli, tmp_path, monkeypatch):
    assert cli("init", tmp_path / "mine", "--lesson", "pot-odds,outs", "--hold-keys").code == 0
    monkeypatch.chdir(tmp_path / "mine")
    cli("new", "paper", "worksheets/quiz")
    quiz = {"format": 1, "kind": "paper", "parts": [{"worksheet": "pot-odds"}]}
    Path("worksheets/quiz/inputs.json").write_text(json.dumps(quiz))
    assert cli("generate", "worksheets/quiz").code == 0

    config = Path("mkdocs.yml").read_text()
    Path("mkdocs.yml").write_text(config.replace("hold_keys: true", "hold_keys: [quizz]"))
    assert 'did you mean "quiz"?' in " ".join(cli("site", "build").err.split())
    Path("mkdocs.yml").write_text(config.replace("hold_keys: true", "hold_keys: [quiz]"))
    run = cli("site", "build")
    assert run.code == 0, run.err

    for name in ("quiz", "pot-odds"):
        published = sorted(path.name for path in Path("site/worksheets", name).rglob("*"))
        assert published == ["index.html", "worksheet.html"]
    assert "Complete the table" in Path("site/worksheets/pot-odds/worksheet.html").read_text()
    pages = (path for path in Path("site").rglob("*") if path.suffix in (".html", ".json", ".svg"))
    # The live tools' package has the kinds' blank templates.
    site = "".join(path.read_text("utf-8") for path in pages if "package" not in path.parts)
    # The sheet's minimum defence, a line of its key and one of its lesson; then a key that is free.
    for secret in ("66.67%", "The call was left out of the pot", "The price rises slowly"):
        assert secret not in site
    assert "Worked key" in Path("site/worksheets/outs/worksheet.html").read_text()
    assert "fw-question" in Path("site/lessons/counting/outs/index.html").read_text()
    lessons = json.loads(Path("site/assets/feltwork/course.json").read_bytes())["lessons"]
    assert {(each["isHeld"], bool(each["ideas"])) for each in lessons} == {
        (True, False),
        (False, True),
    }
