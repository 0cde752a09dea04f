"""The files of a flop report: its record, two tables and a chart."""

from ..formats.records import json_text
from ..solver.flop_report import FlopReport
from .page.pictures.canvas import FELT, INK, MUTED, Picture, Scaled
from .page.pictures.grid import action_fills
from .page.tags import Ref, Words, action, percent, value_of
from .record import csv_text

# Past this, a row for each flop is no longer a picture, and the chart shows textures alone.
MOST_FLOPS_DRAWN = 100
WIDTH, MARGIN, LEFT, BAR, PITCH, HEADING = 720, 24, 110, 400, 20, 36
COLUMNS = {"Weight": "weight", "OOP equity": "oop_equity", "OOP wins": "oop_value"}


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
    legend_rows = -(-len(report.tokens) // 5)
    top = 76 + PITCH * legend_rows
    height = top + sum(HEADING + PITCH * len(rows) for rows in sections.values()) + MARGIN
    picture = Picture(title, note, (WIDTH, height))
    picture.text(MARGIN, 40, title, 22, bold=True, fill=FELT)
    picture.text(MARGIN, 62, note, 13, fill=MUTED)
    fills = action_fills(picture, list(report.tokens))
    for index, token in enumerate(r.tokens):
        entry = picture.layer(MARGIN + 134 * (index % 5), 76 + PITCH * (index // 5))
        entry.box(0, 0, 14, 14, fill=fills[value_of(token)], stroke=INK, stroke_width=0.5)
        entry.text(20, 12, action(token), 13)
    axes, y = picture.scaled(LEFT, top, BAR), 0
    for heading, rows in sections.items():
        y += HEADING
        axes.text(MARGIN - LEFT, y - 8, heading, 13, bold=True, fill=FELT)
        for column, name in enumerate(COLUMNS):
            axes.text(_edge(column), y - 8, name, 11, anchor="end", fill=MUTED)
        for row in rows:
            _draw_row(axes, y, row, fills)
            y += PITCH
    return picture


def _edge(column: int) -> float:
    return BAR + 52 + 67 * column


def _draw_row(axes: Scaled, y: float, row: Ref, fills: dict[str, str]) -> None:
    """Bets lie at the left, the largest first, so that their ends can be compared by eye."""
    axes.text(MARGIN - LEFT, y + 12, row.name, 13)
    axes.bar(y, PITCH - 5, [(row.actions[token], fills[token]) for token in reversed(fills)])
    for column, field in enumerate(COLUMNS.values()):
        axes.text(_edge(column), y + 12, percent(row[field], 1), 12, anchor="end")
