"""The verifier with a memory, for tests that show it thousands of nearly equal folders.

Its checks are all its own. They are only spared what they have worked out before.
"""

import re
from contextlib import contextmanager
from functools import cache, lru_cache
from html.parser import HTMLParser

import pytest

from feltcheck import folder
from feltcheck.files import figures, markup, questions, views
from feltcheck.files.markup import _TreeBuilder

# A tag with the text after it. What a style or a title holds is read as a whole.
PIECES = re.compile(r"(?s)<(style|title)>.*?</\1>[^<]*|<[^<]*|[^<]+")


class _Recorder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.steps = []

    def handle_starttag(self, *given):
        self.steps.append((_TreeBuilder.handle_starttag, given))

    def handle_endtag(self, *given):
        self.steps.append((_TreeBuilder.handle_endtag, given))

    def handle_data(self, *given):
        self.steps.append((_TreeBuilder.handle_data, given))


@lru_cache(maxsize=50_000)
def _steps(piece):
    recorder = _Recorder()
    recorder.feed(piece)
    recorder.close()
    return recorder.steps


class _RememberingBuilder(_TreeBuilder):
    """Parses only the tags that it has not met before."""

    def feed(self, text):
        for piece in PIECES.finditer(text):
            for step, given in _steps(piece[0]):
                step(self, *given)


def _once_for_each_file(check):
    found = {}

    def once(*given):
        # What is not text is a part of an audit, and those are kept.
        key = tuple(each if isinstance(each, bytes | str | tuple) else id(each) for each in given)
        if key not in found:
            found[key] = check(*given)
        return found[key]

    return once


def _once_for_each_value(function):
    known = lru_cache(maxsize=None, typed=True)(function)
    return lambda value, *rest: (function if isinstance(value, dict | list) else known)(
        value, *rest
    )


@contextmanager
def quick_verifier():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folder, "audit_record", cache(folder.audit_record))
        for name in ("check_page", "check_questions", "check_table"):
            patch.setattr(folder, name, _once_for_each_file(getattr(folder, name)))
        patch.setattr(markup, "_TreeBuilder", _RememberingBuilder)
        patch.setattr(views, "show", _once_for_each_value(views.show))
        patch.setattr(figures, "_number", _once_for_each_value(figures._number))
        patch.setattr(questions, "_read", cache(questions._read))
        yield
