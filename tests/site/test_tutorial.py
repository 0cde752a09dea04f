"""The tutorial, followed word for word: it knows the manual and the command, and none of the code.

As a script it uses the installed command, which is how tests/release/install.sh tries the wheel.
"""

import contextlib
import json
import re
import shlex
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "content" / "manual" / "tutorial.md"
BLOCK = r'(?s)```(\w+)(?: title="([^"]+)")?\n(.*?)```'


def follow(page, here, run):
    """Save each named file, run each command, and return the last folder and what each printed."""
    printed = {}
    for language, name, text in re.findall(BLOCK, page):
        if name:
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            (here / name).write_text(text, encoding="utf-8")
        for line in text.splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line)
            if program == "cd":
                here /= arguments[0]
            else:
                with contextlib.chdir(here):
                    printed[line] = run(program, *arguments)
    return here, printed


def test_the_tutorials_course_is_generated_verified_and_built(cli, tmp_path, monkeypatch):
    def run(program, *arguments):
        done = cli(*arguments)
        assert (program, done.code) == ("feltwork", 0), done.out + done.err
        return done.out

    monkeypatch.setattr("feltwork.site.assets.interpreter_files", dict)
    monkeypatch.setattr("feltwork.site.runtime.module_archives", lambda *_: defaultdict(bytes))
    monkeypatch.setattr("feltwork.site.assets.font_files", lambda: {"fonts/fonts.css": b""})
    page = TUTORIAL.read_text("utf-8").replace("--variants 30", "--variants 3")
    check_course(*follow(page, tmp_path, run))


def check_course(course, printed):
    def right(folder, name):
        quiz = json.loads((course / "site/worksheets" / folder / "questions.json").read_bytes())
        [question] = [each for each in quiz["questions"] if each["name"] == name]
        [answer] = [each for each in question["answers"] if each["right"]]
        return answer["value"] or re.sub("<.*?>", "", answer["label"])

    assert right("bluffs", "folds-needed") == "2/5"
    assert right("bluffs", "best-bluff") == "A missed draw with no pair"
    assert (right("button-play", "hand-a-a"), right("button-play", "hand-a-b")) == (
        "Raise to 2.5",
        "Fold",
    )
    assert right("three-barrels", "river") == str(8 * 2 * 5 // 2 * 3)

    report = printed["feltwork verify --run-checkers"]
    assert report.count(": verified") == 6  # four worksheets, a class set and the root
    assert "river_pot, by the course's own kinds/barrels/check.py" in report

    lesson = (course / "site/lessons/the-button/index.html").read_text("utf-8")
    asked, _, spares = lesson.partition('id="fw-spares"')
    assert asked.count('class="fw-question"') == 4
    assert 'data-idea="three-barrels/river"' in spares
    for tool in ("table", "trainer"):
        assert "Our 6-max" in (course / f"site/tools/{tool}/index.html").read_text("utf-8")
    assert (course / "site/assets/feltwork/package/course/tables/our-6max.json").is_file()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as desk:
        page = TUTORIAL.read_text("utf-8")
        check_course(*follow(page, Path(desk), lambda *c: subprocess.check_output(c, text=True)))
    print("The tutorial works")
