"""A lesson: a page whose numbers, pictures and questions come from worksheets.

Its front matter names them, as `worksheets: {r: pot-odds}`, and its text is a Jinja template.
"""

import json
import posixpath
import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from ..formats.errors import InputError, quoted, suggestion
from ..formats.numbers import decimal_text
from ..sheets.page import tags
from ..sheets.page.render import inert_markdown
from ..sheets.questions import plain_text
from ..web.link.address import fragment
from .teaching.asking import question_card
from .teaching.variants import own_versions
from .views import one_line_view
from .worksheets import Worksheet

HELD = "This lesson will be here once its worksheet's key is published. Try the worksheet first."
_PROSE = SandboxedEnvironment(autoescape=True, undefined=StrictUndefined)
_PROSE.filters |= {**tags.STYLES, "number": tags.number_of}


@dataclass
class _Lesson:
    """What a lesson's text can call. `link` turns a source path into an address."""

    path: str
    sheets: Mapping[str, Worksheet]  # by the name under which the text knows their results
    link: Callable[[str], str]

    def ask(self, name: str, of: str = "") -> Markup:
        """A question of the first worksheet, or of the one named, which the page marks."""
        sheet = self._sheet(of)
        questions = own_versions(sheet)
        if name not in questions:
            raise InputError(
                f"{sheet.name} does not ask {quoted(name)}; {suggestion(name, questions)}"
            )
        return question_card(f"{sheet.name}/{name}", questions[name])

    def picture(self, name: str = "", of: str = "") -> Markup:
        """The worksheet's cover, or another of its pictures."""
        sheet = self._sheet(of)
        pictures = [file for file in sheet.files if file.endswith(".svg")]
        if (name := name or sheet.about.cover) not in pictures:
            raise InputError(f"{sheet.name} has no {quoted(name)}; {suggestion(name, pictures)}")
        said = re.search(r"<desc>(.*?)</desc>", sheet.files[name].decode(), re.DOTALL)
        address = self.link(f"worksheets/{sheet.name}/{name}")
        return one_line_view(
            "picture.html", address=address, description=plain_text(said[1] if said else "")
        )

    def tool(self, label: str, name: str, **state: object) -> Markup:
        """A button that opens a live tool with this state."""
        page = posixpath.relpath(f"tools/{name}.md", posixpath.dirname(self.path))
        typed = {key: _typed(value) for key, value in state.items()}
        address = page + fragment(typed) if typed else page
        return Markup("[{}]({}){{ .fw-button .fw-button--primary }}").format(label, Markup(address))

    def solver(self, label: str, of: str = "", line: str = "") -> Markup:
        """A button that opens the solver on a worksheet's own spot, with its sizes and target."""
        sheet = self._sheet(of)
        spot = json.loads(sheet.inputs).get("spot")
        results = _results(sheet)
        if not spot or not hasattr(results, "target"):
            raise InputError(f"{sheet.name} solves no spot, so the solver cannot open it")
        form = {key: spot.pop(key) for key in ("board", "pot", "stack")} | spot.pop("ranges")
        target, more = 100 * tags.number_of(results.target), json.dumps({"sizes": {}} | spot)
        return self.tool(label, "solver", **form, line=line, target=target, more=more)

    def _sheet(self, name: str) -> Worksheet:
        if name and name not in self.sheets:
            raise InputError(
                f"{quoted(name)} is no worksheet here; {suggestion(name, self.sheets)}"
            )
        return self.sheets[name] if name else next(iter(self.sheets.values()))


def lesson_markdown(
    source: str,
    path: str,
    named: object,
    known: Mapping[str, Worksheet],
    link: Callable[[str], str],
) -> str:
    """The page's Markdown, with its worksheets listed at the end."""
    if not isinstance(named, dict) or not named:
        raise InputError("must give each worksheet a short name, as {r: pot-odds}", "worksheets")
    for folder in map(str, named.values()):
        if folder not in known:
            raise InputError(
                f"there is no {quoted(folder)}; {suggestion(folder, known)}", "worksheets"
            )
    lesson = _Lesson(path, {str(name): known[str(folder)] for name, folder in named.items()}, link)
    gallery = f"<!-- feltwork: gallery {' '.join(s.name for s in lesson.sheets.values())} -->\n"
    if any(sheet.is_held for sheet in lesson.sheets.values()):
        # Its words explain the answers, even where they quote none.
        title = re.findall(r"(?m)^# [^{\n]+$", source)[:1]
        return "\n\n".join([*title, HELD, gallery])
    results = {name: _results(sheet) for name, sheet in lesson.sheets.items()}
    calls = {"ask": lesson.ask, "picture": lesson.picture, "tool": lesson.tool, "claim": _claim}
    calls["solver"] = lesson.solver
    try:
        text = _PROSE.from_string(source).render(results | calls)
    except _FalseClaimError as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = [frame.lineno or 1 for frame in frames if frame.filename == "<template>"][-1]
        cause = f"the results no longer bear out {source.splitlines()[line - 1].strip()}"
        raise InputError(cause, f"line {line} of the text") from None
    except InputError:
        raise
    except TemplateSyntaxError as error:
        raise InputError(str(error.message), f"line {error.lineno} of the text") from None
    except (TemplateError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"a {{{{ … }}}} cannot be filled in: {error}") from None
    return f"{inert_markdown(text)}\n\n## Print and practise\n\n{gallery}"


class _FalseClaimError(Exception):
    pass


def _claim(condition: object) -> str:
    """Prints nothing, and stops a lesson whose words the numbers have stopped bearing out."""
    if not condition:
        raise _FalseClaimError
    return ""


def _results(sheet: Worksheet) -> tags.Ref:
    def exact(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: exact(part) for key, part in value.items()}
        if isinstance(value, list):
            return [exact(part) for part in value]
        is_fraction = isinstance(value, str) and re.fullmatch(r"-?\d+(/[1-9]\d*)?", value)
        return Fraction(value) if is_fraction else value

    return tags.Ref(exact(json.loads(sheet.files["results.json"])["results"]), "results")


def _typed(value: object) -> str:
    """A value as a person would type it into a tool. The parts of a list are joined as they are."""
    value = tags.value_of(value) if isinstance(value, tags.Ref) else value
    if isinstance(value, list):
        return "".join(map(_typed, value))
    return decimal_text(value) if isinstance(value, Fraction) else str(value)
