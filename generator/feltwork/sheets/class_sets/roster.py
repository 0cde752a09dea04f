"""A class list, as a learning platform or a spreadsheet exports it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...formats.columns import Columns, Row, bare, read_columns
from ...formats.errors import InputError, located, quoted
from ..notations import one_line

# Headings, the likeliest to be meant first.
IDS = (
    *("studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "candidatenumber"),
    *("id", "username", "sisloginid", "login", "email", "emailaddress"),
)
NAMES = ("name", "fullname", "studentname", "player", "playername", "student", "students", "names")
FIRST_NAMES = ("firstname", "givenname", "forename", "first")
LAST_NAMES = ("lastname", "surname", "familyname", "last")
# Canvas puts these among the students of its gradebook.
_NOBODY = ("pointspossible", "studenttest", "teststudent")
_LINE = one_line(80)


@dataclass(frozen=True)
class Student:
    id: str  # the name, where a roster gives no other
    name: str


def read_roster(path: Path) -> tuple[Student, ...]:
    """The students, in the file's order."""
    with located(file=path):
        table = read_columns(path, _is_header)
        if not table.headings:
            table = _bare_list(table.rows)
        naming = [table.find(FIRST_NAMES), table.find(LAST_NAMES)]
        if None in naming and (whole := table.find(NAMES)) is not None:
            naming = [whole]
        # Beside a name, "student" is what tells two of that name apart.
        ids = table.find(("student", *IDS) if table.find(["student"]) not in naming else IDS)
        rows: dict[str, Row] = {}
        students = []
        for row in table.rows:
            name = " ".join(filter(None, map(row.cell, naming)))
            # A program that took the ids for numbers writes 1041 as 1041.0.
            own = re.sub(r"^(\d+)\.0$", r"\1", row.cell(ids))
            student = Student(own or name, name or own)
            if not student.id or bare(name) in _NOBODY:
                continue
            with located(f"row {row.number}"):
                _LINE.read(student.id), _LINE.read(student.name)
                if (first := rows.setdefault(student.id.casefold(), row)) is not row:
                    cause = f"{quoted(student.id)} is in row {first.number} too"
                    raise InputError(f'{cause}; give each student an "id" of their own')
            students.append(student)
        if not students:
            raise InputError("names no student")
    return tuple(students)


def _is_header(headings: Sequence[str]) -> bool:
    return bool({*IDS, *NAMES, *FIRST_NAMES, *LAST_NAMES}.intersection(headings))


def _bare_list(rows: Sequence[Row]) -> Columns:
    """One name to a line needs no heading."""
    if wide := next((row for row in rows if len(row.cells) > 1), None):
        cause = 'has several cells; add a first row that heads the columns "name" and "id"'
        raise InputError(
            f'{cause}, or just "name" if the comma is in the name', f"row {wide.number}"
        )
    return Columns(("name",), tuple(rows))
