"""The summary as the tables that the manual prints. What has not been measured has no row."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any

from ...config import PRESETS
from . import SUMMARY
from .adaptation import PROFILES
from .frequencies import MEASURES
from .losses import PARTS
from .spots import FREQUENCY_POTS

Row = Mapping[str, Any]
Lines = Iterator[Sequence[str]]

_FLOPS = {"short": "Flops at 10–20 bb", "limped": "Limped flops", "deep": "Flops at 40 and 100 bb"}
_GROUPS = _FLOPS | {"turn": "Turns", "river": "Rivers"}


class Summary:
    def __init__(self) -> None:
        self._stored = json.loads(SUMMARY.read_bytes())

    def rows(self, name: str, part: str) -> Sequence[Row]:
        found: Sequence[Row] = self._stored.get(name, {}).get(part, {}).get("rows", ())
        return found

    def digests(self) -> dict[tuple[str, str], str]:
        """For each preset and part, the digest of the engine that was measured."""
        parts = ((name, self._stored.get(name, {})) for name in PRESETS)
        return {(name, part): own[part]["engine"] for name, own in parts for part in own}


def tables() -> dict[str, str]:
    """In Markdown, by name."""
    summary = Summary()
    makers = (_losses, _parts, _agreement, _adaptation, _frequencies, _matches)
    made = {maker.__name__[1:]: list(maker(summary)) for maker in makers}
    return {name: _table(heads, rows) for name, (heads, *rows) in made.items() if rows}


def _of_pot(spots: Sequence[Row], figure: str) -> list[float]:
    return [100 * spot[figure] / spot["pot"] for spot in spots]


def _mean(figures: Sequence[float], places: int) -> str:
    """With two standard errors."""
    error = f" ± {2 * stdev(figures) / len(figures) ** 0.5:.{places}f}" if figures[1:] else ""
    return f"{fmean(figures):.{places}f}{error}"


def _losses(summary: Summary) -> Lines:
    yield "spots", "preset", "count", "mean loss, bb", "bounds", "% of the pot", "floor, %"
    for name in PRESETS:
        for group, words in _GROUPS.items():
            if not (spots := summary.rows(name, group)):
                continue
            least, most = (fmean(spot[end] for spot in spots) for end in ("least", "most"))
            floors = summary.rows(name, f"floor-{group}")
            floor = f"{fmean(_of_pot(floors, 'floor')):.2f}" if floors else ""
            if floors and len(floors) != len(spots):
                floor += f", on {len(floors)}"
            yield (
                *(words, f"`{name}`", str(len(spots)), _mean([s["loss"] for s in spots], 3)),
                *(f"{least:.3f} to {most:.3f}", _mean(_of_pot(spots, "loss"), 2), floor),
            )


def _parts(summary: Summary) -> Lines:
    yield "spots", "count", *PARTS, "all, without P16's limit"
    for group, words in _GROUPS.items():
        if spots := summary.rows("classic", f"parts-{group}"):
            means = (fmean(_of_pot(spots, part)) for part in (*PARTS, "unlimited"))
            yield words, str(len(spots)), *(f"{mean:.1f}" for mean in means)


def _agreement(summary: Summary) -> Lines:
    heads = ("share, by reach", "share, usual decisions", "widest gap", "share, other sizes")
    yield "street", "usual decisions", *heads
    for row in summary.rows("default", "agreement"):
        shares = (f"{row[key]:.1%}" for key in ("share", "plain_share", "widest", "surprised"))
        yield row["street"].capitalize(), str(row["decisions"]), *shares


def _adaptation(summary: Summary) -> Lines:
    def won(spots: Iterable[Row]) -> str:
        adapted, best = (fmean(s[key] for s in spots) for key in ("adapted", "best"))
        return f"{100 * adapted:.1f} of {100 * best:.1f} ({adapted / best:.0%})"

    yield "spots", "count", *(profile.replace(",", ", ") for profile in PROFILES), "all"
    for group, words in _GROUPS.items():
        if spots := summary.rows("default", f"adaptation-{group}"):
            each = ([spot for spot in spots if spot["profile"] == p] for p in PROFILES)
            yield words, str(len(spots)), *(won(own) if own else "" for own in each), won(spots)


def _frequencies(summary: Summary) -> Lines:
    def pair(rows: Sequence[Row], measure: str) -> str:
        means = (fmean(row[player][measure] for row in rows) for player in ("engine", "solver"))
        return "{:.0f} / {:.0f}".format(*means)

    yield "pot", *MEASURES, *(f"apart, `{name}`" for name in PRESETS)
    for pot in FREQUENCY_POTS:
        depths = {
            name: [row for row in summary.rows(name, "frequencies") if row["situation"] == pot]
            for name in PRESETS
        }
        if all(depths.values()):
            apart = (f"{fmean(row['apart'] for row in rows):.1f}" for rows in depths.values())
            yield pot, *(pair(depths["default"], measure) for measure in MEASURES), *apart


def _matches(summary: Summary) -> Lines:
    columns = ("unadapted", "adapted", "gain")
    yield "against", "deals", *columns
    for match in summary.rows("default", "matches"):
        results = ("{:.0f} ± {:.0f}".format(*match[column]) for column in columns)
        yield match["bot"], str(match["deals"]), *results


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (heads, *rows))
    return "\n".join([head, "|---|" + "--:|" * (len(heads) - 1), *body])
