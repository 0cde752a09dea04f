"""The summary as the tables that the manual prints."""

import json
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from ...config import PRESETS
from . import SUMMARY
from .frequencies import MEASURES
from .spots import FREQUENCY_POTS

Row = Mapping[str, Any]
Summary = Mapping[str, Mapping[str, Sequence[Row]]]

_FLOPS = {
    "short": "Flops at 10–20 bb, mean",
    "limped": "Limped flops, mean",
    "deep": "Flops at 40 and 100 bb, total",
}
_WEAKEST = 5
_MISSING = "not measured"


def tables() -> list[str]:
    """In Markdown: the losses, the weakest flops, the frequencies and the matches."""
    summary = {name: {} for name in PRESETS} | json.loads(SUMMARY.read_bytes())
    return [table(summary) for table in (_losses, _weakest, _frequencies, _matches)]


def _losses(summary: Summary) -> str:
    groups = _FLOPS | {"turn": "Turns, mean", "river": "Rivers, mean"}
    rows = (
        [
            words,
            str(len(summary["default"].get(group, ()))),
            *(_loss(group, summary[name].get(group, ())) for name in PRESETS),
        ]
        for group, words in groups.items()
    )
    return _table(["spots", "count", *(f"`{name}`" for name in PRESETS)], rows)


def _loss(group: str, spots: Sequence[Row]) -> str:
    if not spots:
        return _MISSING
    ends = ("loss", "least", "most")
    if group not in _FLOPS:
        shares = (fmean(100 * spot[end] / spot["pot"] for spot in spots) for end in ends)
        return "{:.1f}% of the pot ({:.1f} to {:.1f})".format(*shares)
    over = 1 if group == "deep" else len(spots)
    return "{:.4f} bb ({:.2f} to {:.2f})".format(*(sum(s[e] for s in spots) / over for e in ends))


def _weakest(summary: Summary) -> str:
    flops = (spot for group in _FLOPS for spot in summary["default"].get(group, ()))
    rows = (
        [
            f"{spot['board']}, {spot['situation']}, {spot['stack']} bb",
            f"{spot['pot']:.1f}",
            f"{spot['loss']:.2f}",
            f"{spot['loss'] / spot['pot']:.1%}",
            f"{spot['exploitability']:.3f}",
        ]
        for spot in sorted(flops, key=lambda spot: -spot["loss"])[:_WEAKEST]
    )
    return _table(["flop", "pot, bb", "loss, bb", "of the pot", "exploitability, bb"], rows)


def _frequencies(summary: Summary) -> str:
    def depths(name: str, pot: str) -> list[Row]:
        return [row for row in summary[name].get("frequencies", ()) if row["situation"] == pot]

    def pair(rows: Sequence[Row], measure: str) -> str:
        means = (fmean(row[player][measure] for row in rows) for player in ("engine", "solver"))
        return "{:.0f} / {:.0f}".format(*means) if rows else _MISSING

    def apart(rows: Sequence[Row]) -> str:
        return f"{fmean(row['apart'] for row in rows):.1f}" if rows else _MISSING

    rows = (
        [
            pot,
            *(pair(depths("default", pot), measure) for measure in MEASURES),
            *(apart(depths(name, pot)) for name in PRESETS),
        ]
        for pot in FREQUENCY_POTS
    )
    return _table(["pot", *MEASURES, *(f"apart, `{name}`" for name in PRESETS)], rows)


def _matches(summary: Summary) -> str:
    columns = ("unadapted", "adapted", "gain")
    rows = (
        [match["bot"], *("{:.1f} ± {:.1f}".format(*match[column]) for column in columns)]
        for match in summary["default"].get("matches", ())
    )
    return _table(["against", *columns], rows)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (heads, *rows))
    return "\n".join([head, "|---|" + "--:|" * (len(heads) - 1), *body])
