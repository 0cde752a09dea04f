"""Who on the roster a row of responses means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from ...formats.errors import InputError
from ..class_sets.roster import Student


class Register:
    """Finds a student by id or by name. With no roster, it takes each as they come."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._is_open = not students
        self._by_id = {student.id.casefold(): student for student in students}
        self._loosely: defaultdict[str, set[Student]] = defaultdict(set)
        for student in students:
            for text in (student.id, student.name):
                self._loosely[_loose(text)].add(student)

    def knows(self, written: str) -> bool:
        return _loose(written) in self._loosely

    def find(self, written: str) -> Student:
        if not written:
            raise InputError("the row names no student")
        if self._is_open:
            name = "".join(letter for letter in written if letter.isprintable())
            return self._by_id.setdefault(written.casefold(), Student(name, name))
        if student := self._by_id.get(written.casefold()):
            return student
        if len(fitting := self._loosely.get(_loose(written), set())) != 1:
            cause = "several on the roster have this name; give the id"
            raise InputError(cause if fitting else "the student is not on the roster")
        return next(iter(fitting))


def _loose(text: str) -> str:
    """Less accents, punctuation, the order of words, and the zeros that a spreadsheet drops.

    >>> _loose("Lee, Zoë") == _loose("zoe lee"), _loose("00417")
    (True, '417')
    """
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = re.findall(r"\w+", re.sub(r"^(\d+)[.,]0$", r"\1", "".join(letters).casefold()))
    return " ".join(sorted(word.lstrip("0") for word in words)) or text
