"""Two ranges on a flop, each as a bar that is cut by the equity of its hands."""

from collections.abc import Sequence

from ..tags import Ref, percent, suits
from .bars import text_width
from .canvas import FELT, INK, MUTED, Picture, ink_on

# From the strongest down. No action has these colours, and they differ in lightness.
FILLS = ("#1F3A5F", "#5B84B1", "#B4C7DC", "#F0EDE4")
WIDTH, BAR, PITCH, TOP, LEGEND_LINE = 340, 30, 58, 48, 20


def bucket_panel(close_up: Ref, seats: Sequence[str]) -> Picture:
    """As narrow as a grid's panel, so that it can be read on a phone."""
    buckets = list(zip(close_up.buckets, FILLS, strict=True))
    foot = TOP + PITCH * len(seats) - 14
    about = ("The share of each range in each equity bucket, on ", suits(close_up.flop), ".")
    picture = Picture("Equity buckets", about, (WIDTH, foot + 2 * LEGEND_LINE))
    picture.text(1, 18, suits(close_up.flop), 17, bold=True, fill=FELT)
    axes = picture.scaled(1, TOP, WIDTH - 2)
    for player, seat in enumerate(seats):
        y, left = PITCH * player, 0.0
        axes.text(0, y - 6, (seat, ", with ", percent(close_up.equities[player], 0), " equity"), 14)
        axes.bar(y, BAR, [(bucket.shares[player], fill) for bucket, fill in buckets])
        for bucket, fill in buckets:
            label, width = percent(bucket.shares[player], 0), axes.across(bucket.shares[player])
            if text_width(label, 13) + 2 < width:
                axes.text(left + width / 2, y + 20, label, 13, anchor="middle", fill=ink_on(fill))
            left += width
    for index, (bucket, fill) in enumerate(buckets):
        entry = picture.layer(1 + WIDTH / 2 * (index % 2), foot + LEGEND_LINE * (index // 2))
        entry.box(0, 0, 14, 14, fill=fill, stroke=INK, stroke_width=0.5)
        entry.text(20, 12, (bucket.name, ": from ", percent(bucket.least, 0)), 13, fill=MUTED)
    return picture
