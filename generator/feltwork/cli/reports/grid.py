"""The 13 × 13 grid of a range or a strategy, for the terminal."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rich.text import Text

from ...cards.deck import COMBOS
from ...cards.ranges import CLASS_COMBOS
from ...table.line import action_words
from ..output import console

Weights = Sequence[float | Fraction]

_WIDTH = 5
_FOLD, _PASSIVE, _ALL_IN = "black on #DCEBFA", "black on #66C2A5", "white on #5A1A3C"
_BETS = ("black on #F0A05A", "black on #D55E00", "white on #A34400", "white on #7A3300")


def range_grid(weights: Weights, seen: Sequence[int] = ()) -> Text:
    """How much of each class is in a range, out of the combos that the `seen` cards leave."""
    cells = []
    for name, combos in CLASS_COMBOS.items():
        possible = [combo for combo in combos if set(seen).isdisjoint(COMBOS[combo])]
        share = sum(float(weights[combo]) for combo in possible) / max(len(possible), 1)
        figure = _percent(share) if share < 1 else ""
        cells.append(_cell(name, figure, {_PASSIVE: share}) if share else _absent())
    return _lay_out(cells)


def strategy_text(weights: Weights, strategy: Mapping[str, Weights]) -> Text:
    """Each class's mix of actions, with a legend.

    `strategy` maps line tokens (`f`, `c`, `b8`, `a`) to their shares of each of the 1,326 combos.
    Colour shows the mix. The text under a hand is its main action, so it reads without colour.
    """
    bets = [token for token in strategy if token[0] in "br"]
    shades = _BETS if len(bets) > 2 else _BETS[1:]
    styles = {"f": _FOLD, "x": _PASSIVE, "c": _PASSIVE, "a": _ALL_IN}
    styles |= {token: shades[min(at, len(shades) - 1)] for at, token in enumerate(bets)}
    # Several sizes are lettered in the cells, where their amounts would not fit.
    marks = {token: token[0] for token in strategy}
    if len(bets) > 1:
        marks |= {token: chr(ord("A") + at % 26) for at, token in enumerate(bets)}

    cells = []
    for name, combos in CLASS_COMBOS.items():
        mix = _mix(weights, strategy, combos)
        if not mix:
            cells.append(_absent())
            continue
        main = max(mix, key=mix.__getitem__)
        figure = marks[main] + ("" if mix[main] >= 0.995 else f"{mix[main]:.0%}")
        bands: dict[str, float] = {}
        for token, share in reversed(mix.items()):
            bands[styles[token]] = bands.get(styles[token], 0) + share
        cells.append(_cell(name, figure, bands))

    grid = _lay_out(cells).append("\n")
    for token, share in _mix(weights, strategy, range(len(COMBOS))).items():
        grid.append("\n").append(f" {marks[token]} ", styles[token])
        grid.append(f" {action_words(token).lower()} {share:.1%}")
    return grid


def _mix(
    weights: Weights, strategy: Mapping[str, Weights], combos: Sequence[int]
) -> dict[str, float]:
    total = sum(float(weights[combo]) for combo in combos)
    return {
        token: sum(float(weights[combo]) * float(shares[combo]) for combo in combos) / total
        for token, shares in strategy.items()
        if total
    }


def _percent(share: float) -> str:
    """A partial share never reads as none or all."""
    return f"{min(max(share, 0.01), 0.99):.0%}"


def _absent() -> tuple[Text, Text]:
    return Text(" ·".ljust(_WIDTH), "dim"), Text(" " * _WIDTH)


def _cell(name: str, figure: str, bands: Mapping[str, float]) -> tuple[Text, Text]:
    """Two lines of text over bands of colour, each as wide as its share."""
    lines = Text(name.ljust(_WIDTH)), Text(figure.ljust(_WIDTH))
    filled = 0.0
    for style, share in bands.items():
        start, filled = round(filled * _WIDTH), filled + share
        for line in lines:
            line.stylize(style, start, round(filled * _WIDTH))
    return lines


def _lay_out(cells: Sequence[tuple[Text, Text]]) -> Text:
    gap = Text(" " if console.width >= 13 * (_WIDTH + 1) - 1 else "")
    lines = []
    has_figures = any(figure.plain.strip() for _, figure in cells)
    for start in range(0, len(cells), 13):
        for part in range(2 if has_figures else 1):
            lines.append(gap.join(cell[part] for cell in cells[start : start + 13]))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)
