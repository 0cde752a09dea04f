"""The command that a tool offers runs in sh and in cmd.exe alike, and prints the tool's record."""

import re
import shlex

import pytest

from feltwork.cards.deck import COMBO_NAMES
from feltwork.web.dispatch import call

SPOT = {"board": "Ks9d7h4c2s", "pot": "16", "stack": "64", "oop": "AA,65s", "ip": "QQ"}
EVERY_COMBO = ",".join(f"{name}:0.{at + 1001}" for at, name in enumerate(COMBO_NAMES))
CALLS = [
    ("ledger.show", {"start": "flop", "pot": "$20", "stack": "100", "line": "x b60% c\n/ x b75%"}),
    ("ledger.show", {"stacks": "$120\n$50\n$20", "blinds": "1, 2", "line": "a c c", "rake": "5%"}),
    ("ledger.show", {"stacks": "9, 9", "blinds": "1, 2", "line": "a c", "winners": "BB > SB"}),
    ("ledger.show", {"stacks": "9, 9", "blinds": "1, 2", "line": "r5 f", "rake": "1"}),
    ("icm.show", {"stacks": "5,000\n3,000\n2,000", "payouts": "$50\t$30", "all_in": "2, 1"}),
    ("icm.show", {"stacks": "5, 3, 2", "payouts": "$50, $30"}),
    ("equity.show", {"range_1": "AA:50%", "range_2": "KK:25%, QQ", "board": "2♣ 3♦ 7♥ 8♠ J♣"}),
    ("equity.show", {"range_1": "AA,\nKK", "range_2": EVERY_COMBO, "board": "2c3d7h8sJc"}),
    ("river.show", SPOT | {"line": "x b50% r50%", "ip_profile": "loose,passive"}),
    ("solve.show", SPOT | {"bets": "50%", "raises": "50%", "line": "b50% r50%"}),
    ("tree.show", {"spec": {}, "line": "f f r2.5"}),
    ("table.check", {"players": "2", "line": "r2", "BB": "loose,passive"}),
]


def cmd_words(command):
    """As cmd.exe hands a line to a program: only double quotes group, and nothing escapes."""
    outside = re.sub(r'"[^"]*"', "", command)
    assert not re.search(r"[&|<>^()'\"]", outside)
    assert not re.search(r"[\n!\\]|%.*%", command)
    assert command.isascii()
    assert len(command) < 8191
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', command)]


@pytest.mark.parametrize(("name", "arguments"), CALLS, ids=[name for name, _ in CALLS])
def test_the_command_prints_the_record(cli, tmp_path, monkeypatch, name, arguments):
    result = call(name, arguments)
    words = cmd_words(result["command"])
    assert words == shlex.split(result["command"])
    assert not re.search(r"[$`]", result["command"])
    monkeypatch.chdir(tmp_path)
    for file, text in result["files"].items():
        (tmp_path / file).write_text(text, encoding="utf-8")
    assert cli(*words[1:]).out == result["record"]
