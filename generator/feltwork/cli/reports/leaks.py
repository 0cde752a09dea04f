"""A player's leaks, for a person at a terminal, and as JSON."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from textwrap import fill

from rich.text import Text

from ...formats.records import dump, json_text
from ...study.leaks import wording
from ...study.leaks.decision import Decision
from ...study.leaks.exercises import trainer_keys
from ...study.leaks.groups import Leak
from ...study.leaks.report import LeakReport
from ...study.leaks.wording import counted
from ...web.link.address import fragment
from ..output import console, plain_table

_MOST_UNSURE = 5
_INDENT = "   "


def trainer_link(leak: Leak, site: str) -> str | None:
    keys = trainer_keys(leak)
    return f"{site.rstrip('/')}/tools/trainer/{fragment(keys)}" if keys else None


def print_leaks_json(report: LeakReport, site: str) -> None:
    """The two long lists are written a row at a time, so that they are never held twice."""
    head = dump(replace(report, ungraded=(), decisions=()))
    for key in ("leaks", "unsure"):
        for written, leak in zip(head[key], getattr(report, key), strict=True):
            written["trainer"] = trainer_link(leak, site)
    lists = {key: getattr(report, key) for key in ("ungraded", "decisions") if not head.pop(key)}
    write = sys.stdout.buffer.write
    write(json_text(head).removesuffix("\n}\n").encode())
    for key, rows in lists.items():
        write(f',\n  "{key}": ['.encode())
        for at, row in enumerate(rows):
            write(f"{',' * bool(at)}\n    {json.dumps(dump(row), ensure_ascii=False)}".encode())
        write(b"\n  ]" if rows else b"]")
    write(b"\n}\n")
    sys.stdout.buffer.flush()


def print_leaks(report: LeakReport, site: str, top: int) -> None:
    graded, mistakes = len(report.decisions), [d for d in report.decisions if d.is_mistake]
    console.print(
        f"{counted(report.hands, 'hand')}{_unread(report)}. "
        f"Of {graded + len(report.ungraded):,} decisions, "
        f"{graded:,} are graded, with {counted(len(mistakes), 'mistake')}."
    )
    for note in report.notes:
        console.print(f"Note: {note}")
    if len(report.heroes) > 1:
        _print_heroes(report)
    _print_groups(report, site)
    _print_rows("Statistics, with 95% intervals", wording.statistics_rows(report.stats))
    _print_rows(
        "Results in bb, and with all-ins at their equity", wording.results_rows(report.results)
    )
    if mistakes[:top]:
        _print_decisions(mistakes[:top])
    if report.ungraded:
        _print_ungraded(report)


def _unread(report: LeakReport) -> str:
    """A whole file may hold any number of hands, so files are counted apart."""
    counts = Counter("hand" if each.line else "file" for each in report.skipped)
    unread = " and ".join(counted(counts[noun], noun) for noun in ("hand", "file") if counts[noun])
    return unread and f"; {unread} could not be read"


def _heading(words: str) -> None:
    console.print("", Text(words, style="bold"), sep="\n")


def _indented(words: str) -> None:
    console.print(fill(words, console.width, initial_indent=_INDENT, subsequent_indent=_INDENT))


def _print_heroes(report: LeakReport) -> None:
    _heading("Heroes: choose with --hero NUMBER, once for each of a student's accounts")
    table = plain_table("Hero", "Site", "First file", "Hands", labels=3)
    for hero in report.heroes:
        name = f"{hero.number} {hero.name or ''}".strip() + " (reported)" * hero.chosen
        table.add_row(name, hero.site, hero.file, f"{hero.hands:,}")
    console.print(table)


def _print_groups(report: LeakReport, site: str) -> None:
    none = "No leak is found." if report.decisions else "Nothing is graded, so no leak can show."
    _heading("Leaks, by total loss (heuristic)" if report.leaks else none)
    for number, leak in enumerate(report.leaks, 1):
        console.print(f"{number}. {wording.headline(leak)}.")
        _indented(f"{wording.evidence(leak)} {wording.habits(leak)}")
        if link := trainer_link(leak, site):
            console.print(f"{_INDENT}Drill it: {link}", soft_wrap=True)
    if report.unsure:
        _heading("Not yet sure")
    for number, leak in enumerate(report.unsure[:_MOST_UNSURE], len(report.leaks) + 1):
        console.print(f"{number}. {wording.headline(leak)}.")
        _indented(wording.evidence(leak))
    if more := len(report.unsure[_MOST_UNSURE:]):
        console.print(f"--json has {more} more.")
    if report.groups:
        console.print("For a worksheet of fresh hands, add --worksheet FOLDER --leak NUMBER.")


def _print_rows(heading: str, rows: wording.Rows) -> None:
    _heading(heading)
    table = plain_table(*rows[0])
    for row in rows[1:]:
        table.add_row(*row)
    console.print(table)


def _print_decisions(mistakes: Sequence[Decision]) -> None:
    _heading("The costliest decisions; `feltwork review` makes a worksheet of any hand")
    for each in mistakes:
        played, better = wording.played_text(each), wording.action_text(each.spot, each.better)
        console.print(
            f"{each.loss_bb:.2f} bb: hand {each.hand}, {each.street}, {each.seat} with "
            f"{each.cards}. You {played}; better, {better}."
        )
        _indented(f"Margin {each.margin_bb:.2f} bb, on {wording.drift_text(each)}.")


def _print_ungraded(report: LeakReport) -> None:
    _print_rows("Not graded; --json lists each decision", wording.cause_rows(report.ungraded))
    if waiting := report.flops.waiting:
        every = report.flops.graded + waiting
        console.print(f"--flops {every} grades every pot. Finished ones are kept, and not redone.")
