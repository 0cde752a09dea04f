"""The range grid of a solved decision: as a panel for a page, and as a cover."""

from ..tags import Ref, Words
from .canvas import Picture
from .grid import SIDE, draw_grid, grid_picture

CELL, LEGEND_LINE = 26, 22


def grid_panel(description: Words, grid: Ref) -> Picture:
    """A grid with its legend beneath it."""
    side = SIDE * CELL
    size = (side + 2, side + 10 + LEGEND_LINE * len(grid.actions))
    picture = Picture("A strategy", description, size)
    draw_grid(picture, 1, 1, grid, legend_at=(0, side + 10), cell=CELL)
    return picture


def decision_panels(name: str, study: Ref) -> dict[str, Picture]:
    return {
        f"{name}-{letter}.svg": grid_panel(_about(decision), decision.grid)
        for letter, decision in zip("abc", study.decisions, strict=False)
    }


def decision_cover(title: str, decision: Ref) -> Picture:
    facing: Words = (", ", decision.to_call, " to call") if decision.to_call else ""
    note = (decision.actor, " to act: pot ", decision.pot, facing)
    return grid_picture(title, _about(decision), decision.grid, [note], decision.board)


def _about(decision: Ref) -> Words:
    return "How ", decision.actor, " plays each hand in a pot of ", decision.pot, "."
