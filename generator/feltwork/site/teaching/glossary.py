"""The words of a course's glossary.md, and how each is known in a lesson's text."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass

from mkdocs.utils.meta import get_data

from ...formats.errors import InputError, quoted, suggestion

GLOSSARY = "glossary.md"
_ROW = re.compile(r"(?m)^\|([^|\n]+)\|([^|\n]+)\|[ \t]*$(?!\n\|[ :]*-)")
_LINK = re.compile(r"\[([^\]]*)\]\(([^)#]*)[^)]*\)")


@dataclass(frozen=True)
class Term:
    """One row."""

    words: tuple[str, ...]
    meaning: str
    lesson: str  # the source of the page that explains it, which may be the glossary
    spellings: tuple[str, ...]  # those that a lesson's text is searched for
    searches: tuple[str, ...]  # more that a reader may type to find it

    @property
    def pattern(self) -> str:
        """A regular expression that reads alike in Python and in JavaScript."""
        forms = map(_forms, sorted(self.spellings, key=len, reverse=True))
        return rf"(?<![\w-])(?:{'|'.join(forms)})(?![\w-])"


def read_glossary(path: str, source: str) -> list[Term]:
    r"""The rows of its tables of two columns.

    >>> [term] = read_glossary("a/glossary.md", "|w|m|\n|-|-|\n| [Jam, push](b.md) | `All` in. |")
    >>> term.meaning, term.lesson, re.findall(term.pattern, "Jams, a jamb; he pushes.")
    ('All in.', 'a/b.md', ['Jams', 'pushes'])
    """
    body, meta = get_data(source)
    rows = [(head, _plain(meaning)) for head, meaning in _ROW.findall(body) if head.strip(" :-")]
    heads = [tuple(word.strip() for word in _plain(head).split(",")) for head, _ in rows]
    known = [word for words in heads for word in words]
    spellings, searches = (_by_word(meta, key, known) for key in ("spellings", "searches"))
    return [
        Term(
            words,
            meaning,
            _target(path, head),
            tuple(
                each for word in words for each in spellings.get(word, [word]) if each.strip(" -")
            ),
            tuple(each for word in words for each in searches.get(word, [])),
        )
        for words, (head, meaning) in zip(heads, rows, strict=True)
    ]


def _by_word(meta: Mapping[str, object], key: str, known: list[str]) -> dict[str, list[str]]:
    given = meta.get(key) or {}
    if not isinstance(given, Mapping) or not all(isinstance(v, list) for v in given.values()):
        raise InputError("must give a list for each word, as {Out: [outs, an out]}", key)
    for word in map(str, given):
        if word not in known:
            raise InputError(f"{quoted(word)} is not in the table; {suggestion(word, known)}", key)
    return {str(word): list(map(str, others)) for word, others in given.items()}


def _target(path: str, head: str) -> str:
    link = _LINK.search(head)
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), link[2])) if link else path


def _plain(markdown: str) -> str:
    return re.sub(r"[`*]", "", _LINK.sub(r"\1", markdown)).strip()


def _forms(spelling: str) -> str:
    """An abbreviation keeps its case, since bb is a sum and BB a seat."""
    if spelling.isupper() or spelling == "bb":
        return _escaped(spelling) + "s?"
    words = [
        f"[{word[0].upper()}{word[0].lower()}]{_escaped(word[1:])}"
        if word[:1].isalpha()
        else _escaped(word)
        for word in re.split(r"[ -]", spelling)
    ]
    return r"[\s-]".join(words) + "(?:e?s|e?d|t?ing)?"


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", text)
