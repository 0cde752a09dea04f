"""The spots on which the engine is fitted and measured, and the jobs that solve them."""

from pathlib import Path

SUMMARY = Path(__file__).with_name("summary.json")

_BOTH, _DEFAULT, _CLASSIC = ("default", "classic"), ("default",), ("classic",)

PARTS = {
    **dict.fromkeys(("river", "turn", "short", "limped", "deep"), _BOTH),
    **dict.fromkeys(("floor-river", "floor-turn", "floor-short", "floor-deep"), _DEFAULT),
    **dict.fromkeys(("parts-river", "parts-turn", "parts-short"), _CLASSIC),
    **dict.fromkeys(("adaptation-river", "adaptation-turn", "adaptation-short"), _DEFAULT),
    "agreement": _DEFAULT,
    "frequencies": _BOTH,
    "matches": _DEFAULT,
}
"""What is measured, and of which presets. A group of spots by itself stands for its EV loss."""
