"""The files of a flop report: its record, two tables and a chart."""

from ..formats.records import json_text
from ..solver.flop_report import FlopReport
from .page.pictures.action_bars import Column, action_bars
from .page.pictures.canvas import Picture
from .page.tags import Ref, Words, percent
from .record import csv_text

# Past this, a row for each flop is no longer a picture, and the chart shows textures alone.
MOST_FLOPS_DRAWN = 100
COLUMNS: dict[str, Column] = {
    "Weight": lambda row: percent(row.weight, 1),
    "OOP equity": lambda row: percent(row.oop_equity, 1),
    "OOP wins": lambda row: percent(row.oop_value, 1),
}


def flop_files(report: FlopReport) -> dict[str, str]:
    return {
        "flops.csv": csv_text(report.flops),
        "textures.csv": csv_text([report.average, *report.textures]),
        "chart.svg": flop_chart(report).svg(),
        "report.json": json_text(report),
    }


def flop_chart(report: FlopReport) -> Picture:
    """A bar of the actions for each texture and each flop, the most aggressive flops first."""
    r = Ref(report)
    sections = {"Average": [r.average], "By texture": list(r.textures)}
    if len(report.flops) <= MOST_FLOPS_DRAWN:
        sections["By flop"] = sorted(r.flops, key=lambda row: row.actions[report.tokens[0]])
    title = f"{report.actor.upper()} " + (f"after {report.line}" if report.line else "to act first")
    note: Words = (
        r.average.flops,
        " flops; ",
        r.label,
        ". Exploitable for ",
        percent(r.average.exploitability, 2),
        " of the pot on average.",
    )
    return action_bars(title, note, r.tokens, sections, COLUMNS)
