"""The terminal's range grid."""

from feltwork.cards.deck import parse_cards
from feltwork.cards.ranges import parse_range
from feltwork.cli.reports.grid import range_grid, strategy_text


def weights(text):
    return parse_range(text).weights


def test_suited_hands_lie_above_the_diagonal():
    lines = range_grid(weights("AA,AQs,AKo,22")).plain.splitlines()
    assert [line.split()[:3] for line in lines[:2]] == [["AA", "·", "AQs"], ["AKo", "·", "·"]]
    assert lines[12].split()[12] == "22"


def test_a_share_is_of_the_combos_that_the_board_leaves():
    lines = range_grid(weights("AA,AhKh"), parse_cards("As")).plain.splitlines()
    assert lines[1].split() == ["33%"]


def test_a_strategy_reads_without_colour():
    strategy = {"x": weights("AA:0.25"), "b8": weights("AA:0.75"), "b16": weights("AKs")}
    lines = strategy_text(weights("AA,AKs"), strategy).plain.splitlines()
    assert lines[1].split() == ["A75%", "B"]
    legend = [" ".join(line.split()) for line in lines[-3:]]
    assert legend == ["x check 15.0%", "A bet 8 45.0%", "B bet 16 40.0%"]


def test_the_range_command_prints_the_grid_and_the_counts(cli):
    out = cli("range", "[50]AA[/50],87s+", "--board", "Kd8c3s").out
    assert "9 combos, 6.00 by weight" in out
    assert "overpair" in out
    assert "87s alone" in out
