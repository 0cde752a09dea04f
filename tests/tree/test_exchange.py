"""Other tools' formats, through the commands."""

import json
import struct
from fractions import Fraction

import pytest

from feltwork.cards.deck import CLASS_NAMES
from feltwork.formats.errors import InputError
from feltwork.formats.records import dump, load
from feltwork.tree import monker_import
from feltwork.tree.builder import walk
from feltwork.tree.exchange import Format, export, import_file
from feltwork.tree.spec import load_spec
from feltwork.tree.spot import Spot

SPOT = {
    "board": "Kd8c3s2h",
    "pot": 16,
    "stack": 64,
    "ranges": {"oop": "99-22,AJo:0.5,7h6h", "ip": "22+,A2s+"},
    "sizes": {
        "turn": {"oop": {"bet": ["50%", "a"], "raise": ["3x"]}, "ip": {"bet": ["e", "33.5%"]}},
        "river": {"oop": {"bet": ["75%"], "donk": ["20%"]}, "ip": {"raise": ["a"]}},
    },
}
PIO = """#Type#NoLimit
#Range0#AA,KK:0.5,AK
#Range1#QQ,JTs
#Board#Qs Jh 2h
#Pot#100
#EffectiveStacks#400
#FlopConfig.BetSize#30 60
#FlopConfigIP.RaiseSize#50
#TurnConfig.BetSize#75
"""


def exported(source, to):
    result = export(source, Format(to))
    return b"".join(result.chunks), result.notes


def tokens(source, line):
    return " ".join(action.token for action in source.tree().follow(line).actions)


@pytest.fixture(scope="module")
def heads_up():
    return exported(load_spec({"table": {"players": 2, "stack": 12}}), "monker")[0]


def test_real_monker_files_are_read_and_written_back(reference, cli, tmp_path):
    files = sorted((reference / "monker").glob("*.tree"))
    assert len(files) == 4
    for file in files:
        assert (
            cli("tree", "import", file, "--out", tmp_path / "spec.json", "--json").json["notes"]
            == []
        )
        cli("tree", "export", tmp_path / "spec.json", "--to", "monker", "--out", tmp_path / "t")
        real, ours = file.read_bytes(), (tmp_path / "t").read_bytes()
        if "33487" in file.name:
            assert ours == real
        else:  # the later signature has more fields around the same table and tree
            assert ours[16:-1] == real[28:-9]


def test_a_plain_spec_gives_monkers_own_sample(reference):
    side = {"bet": ["100%"], "raise": ["100%"]}
    postflop = {"single_raised": {"river": {"oop": side, "ip": side}}}
    spec = {
        "table": {"players": 2, "street": "river", "pot": 2},
        "postflop": postflop | {"limits": {"all_in_percent": None}},
    }
    sample = reference / "monker" / "river_33487_test.tree"
    assert exported(load_spec(spec), "monker")[0] == sample.read_bytes()


def test_the_header_seats_the_button_first_and_counts_antes_as_dead():
    table = {"stacks": [10, 11, 12, 13], "bb_ante": 1, "rake": {"percent": 5}}
    data, notes = exported(load_spec({"table": table}), "monker")
    blinds, stacks = (0, 1000, 2000, 0), (22_000, 24_000, 24_000, 20_000)
    assert struct.unpack_from(">q13i2H", data) == (33487, 1, 4, 3, 0, *blinds, 2000, *stacks, 2, 14)
    assert "the file holds no rake" in notes
    assert notes[-1].endswith("verify an import in Monker before bulk use")


def test_a_size_with_no_code_is_reported_and_its_nearest_is_carried_forward():
    data, notes = exported(load_spec({"table": {"players": 2, "stack": 40}}), "monker")
    # Over an open to 2.5 the pot after calling is 5, so 150% is exact. Then 2.5 × 10 is 75% of 20.
    assert not any("OOP 3-bet" in note for note in notes)
    spec = load_spec(
        {"table": {"players": 2, "stack": 40}, "preflop": {"open": {"ip": ["2.333bb"]}}}
    )
    data, notes = exported(spec, "monker")
    assert any("IP open: 2.333bb" in n and "from 2.333 to 2.340 bb" in n for n in notes)
    assert tokens(import_file(data, "t.tree")[0], "r2.34") == "f c r9.36"


def test_a_file_cut_anywhere_is_called_cut_short(heads_up):
    for length in [*range(60), *range(60, len(heads_up), 37), len(heads_up) - 1]:
        with pytest.raises(InputError, match="is cut short"):
            import_file(heads_up[:length], "t.tree")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"\x89PNG\r\n\x1a\n" + data, "not a MonkerSolver tree"),
        (lambda data: b"PK\3\4" + data, "ZIP archive"),
        (lambda data: data + b"more", "4 stray bytes"),
        (lambda data: data[:15] + b"\x63" + data[16:], "99 players"),
        (lambda data: data[:46] + b"\0\x09" + data[48:], "action code 9"),
        (lambda data: data[:44] + b"\0\0\0", "ends with a player to act"),
    ],
)
def test_a_foreign_or_damaged_file_gets_a_clear_error(heads_up, damage, message, cli, tmp_path):
    (tmp_path / "bad.tree").write_bytes(damage(heads_up))
    run = cli("tree", "import", tmp_path / "bad.tree")
    assert (run.code, run.out) == (2, "")
    assert "bad.tree" in run.err
    assert message in run.err


def test_of_a_large_file_the_preflop_is_kept(heads_up, monkeypatch):
    monkeypatch.setattr(monker_import, "MAX_WHOLE_BYTES", 100)
    spec, (note,) = import_file(heads_up, "t.tree")
    original = load_spec({"table": {"players": 2, "stack": 12}})
    assert note.startswith("only the preflop")
    assert [n.line for n in walk(spec.tree())] == [n.line for n in walk(original.tree())]


def test_an_export_streams():
    side = {"bet": ["30%", "60%", "100%"], "raise": ["50%", "100%"]}
    streets = {street: {"oop": side, "ip": side} for street in ("flop", "turn", "river")}
    table = {"players": 2, "street": "flop", "pot": 4, "stack": 400}
    result = export(
        load_spec({"table": table, "postflop": {"single_raised": streets}}), Format.MONKER
    )
    sizes = [len(chunk) for chunk in result.chunks]
    assert sum(sizes) == 4 * result.nodes + 35 > 200_000
    assert max(sizes) <= 16_384


def test_an_export_past_the_limit_is_refused_and_writes_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("feltwork.tree.monker_export.MAX_NODES", 100)
    run = cli("tree", "export", "--players", 2, "--to", "monker", "--out", tmp_path / "t")
    nodes = cli("tree", "count", "--players", 2, "--json").json["nodes"]
    assert run.code == 2
    assert f"{nodes:,} nodes, and an export holds 100; use fewer sizes" in run.err
    assert not list(tmp_path.iterdir())


def test_a_spot_goes_to_pio_and_back():
    extras = {
        "rake": {"percent": 5, "cap": 3},
        "tournament": {"payouts": [50, 30], "others": [80], "behind": {"oop": 64, "ip": 120}},
        "limits": {"all_in_percent": 67, "merge_percent": 12, "add_all_in_spr": 3},
    }
    spot = load(Spot, SPOT | extras)
    text, _ = exported(spot, "pio")
    assert b"#Board#Kd 8c 3s 2h\n#Pot#16\n#EffectiveStacks#64\n" in text
    assert b"#TurnConfig.BetSize#50,a\n#TurnConfig.RaiseSize#3x\n" in text
    assert b"#Rake.Fraction#0.05\n" in text
    assert import_file(text, "tree.txt")[0] == spot


def test_what_pio_cannot_hold_is_reported():
    sizes = {"turn": {"oop": {"bet": ["2bb"]}}}
    locks = [{"line": "", "strategy": {"x": "99"}}]
    changes = {"pot": 5.5, "sizes": sizes, "locks": locks, "limits": {"raise_cap": 2}}
    text, notes = exported(load(Spot, SPOT | changes), "pio")
    assert b"#Pot#55\n#EffectiveStacks#640\n" in text
    assert b"#TurnConfig.BetSize#20c\n" in text
    for lost in ("multiplied by 10", "the locks", "raise cap"):
        assert any(lost in note for note in notes), lost


@pytest.mark.parametrize(
    ("size", "stack", "bet"),
    [
        ("30c", 900, "b30"),
        ("2e", 1200, "b200"),  # 200 into 100, then 1,000 into 500
        ("3e", 1300, "b100"),
        ("1e", 900, "a"),
        ("e50", 1300, "b50"),
        ("e150", 1300, "b100"),
        ("2e150", 1200, "b150"),
    ],
)
def test_pio_sizes_keep_their_meaning_both_ways(size, stack, bet):
    box = f"#FlopConfig.BetSize#{size}\n"
    text = f"#Range0#AA\n#Range1#QQ\n#Board#Kd 8c 3s\n#Pot#100\n#EffectiveStacks#{stack}\n{box}"
    spot, notes = import_file(text.encode(), "tree.txt")
    assert (tokens(spot, ""), notes) == (f"x {bet}", [])
    assert box.encode() in exported(spot, "pio")[0]


def test_a_size_in_part_chips_scales_the_pio_text():
    text, _ = exported(load(Spot, SPOT | {"sizes": {"turn": {"ip": {"bet": ["2.25"]}}}}), "pio")
    assert b"#Pot#1600\n" in text
    assert b"#TurnConfigIP.BetSize#225c\n" in text


def test_pio_text_is_read_however_it_was_saved():
    spot, notes = import_file(PIO.encode(), "tree.txt")
    assert (notes, spot.ranges.oop.total) == ([], 25)
    assert (tokens(spot, ""), tokens(spot, "b30"), tokens(spot, "x")) == (
        "x b30 b60",
        "f c r110",
        "x",
    )
    assert tokens(spot, "b30 r110 c /") == "x"  # an empty donk box means no donk
    assert import_file(PIO.replace("\n", "\r\n").encode("utf-16"), "x")[0] == spot


def test_pio_settings_that_a_spot_lacks_are_reported():
    more = "#FlopConfigIP.Dont3bet#True\n#ForceOOPBet#False\n#FlopConfig.AddAllin#True\n"
    spot, notes = import_file((PIO + more).encode(), "tree.txt")
    assert notes == ['FlopConfigIP.Dont3bet is not applied; it is "True"']
    assert tokens(spot, "") == "x b30 b60 a"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#Pot#100\n", "", "Pot: is missing"),
        ("#Pot#100", "#Pot#lots", "Pot: .* is not a number"),
        ("QQ,JTs", "QQ,JTx", "Range1: "),
        ("30 60", "30 big", "FlopConfig.BetSize: .* is not a size"),
        ("30 60", "2e5", "FlopConfig.BetSize: .* is not a size"),
        ("#Pot#100", "#Pot#100\n#Pot#90", "Pot: is given twice"),
    ],
)
def test_bad_pio_text_is_refused_by_its_own_key(old, new, message):
    with pytest.raises(InputError, match=message):
        import_file(PIO.replace(old, new).encode(), "tree.txt")


def test_a_monker_range(cli, tmp_path):
    weights = {"AA": "1.0", "AKs": "0.25", "72o": "5.0E-4"}
    text = "".join(f"{hand}\r\n{weights.get(hand, '0.0')};-500.0\r\n" for hand in CLASS_NAMES)
    (tmp_path / "40036.0.3.rng").write_text(text)
    found = cli("tree", "import", tmp_path / "40036.0.3.rng", "--json").json
    assert found["range"] == "AA,AKs:0.25,72o:0.0005"
    assert found["notes"][1:] == [
        "the EVs are not kept",
        "by its name, the line is: raise 36% of the pot, fold, all-in",
    ]
    with pytest.raises(InputError, match="lists 168 hands"):
        import_file(text.split("\n", 2)[2].encode(), "0.rng")


def test_show_gives_the_actor_and_the_actions(cli, tmp_path):
    shown = cli("tree", "show", "--line", "f f f r2.5 f", "--json").json
    assert (shown["actor"], shown["actions"]) == ("BB", ["f", "c", "r10"])
    assert Fraction(shown["spr"]) == Fraction("97.5") / Fraction("5.5")
    assert cli("tree", "show", "--stack", "30,3,30", "--line", "r2.5", "--json").json[
        "actions"
    ] == [
        "f",
        "c",
        "a",
    ]
    assert "no cold calls at this level" in cli("tree", "show", "--line", "f f r2.5 r7.5").out
    assert "BB wins the pot" in cli("tree", "show", "--players", 2, "--line", "f").out
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))
    assert cli("tree", "show", tmp_path / "spot.json", "--json").json["actions"] == ["x", "b8", "a"]


def test_a_line_that_leaves_the_tree_is_told_why(cli):
    run = cli("tree", "show", "--line", "c")
    assert run.code == 2
    assert "c is not in the tree at the start (UTG may not limp); UTG has f, r2.5" in run.err


def test_the_json_export_is_the_whole_spec(cli, tmp_path):
    cli("tree", "export", "--players", 3, "--stack", 25, "--to", "json", "--out", tmp_path / "a")
    cli("tree", "export", tmp_path / "a", "--to", "json", "--out", tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    expected = dump(load_spec({"table": {"players": 3, "stack": 25}}))
    assert json.loads((tmp_path / "a").read_text()) == expected
