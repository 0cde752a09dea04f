"""Stacks, payouts and ranges, as spreadsheets save them."""

import pytest

from feltwork.cli.flags.flop_file import typed_flops
from feltwork.formats.errors import InputError
from feltwork.solver.flops import parse_flops

STACKS = ["12500", "3050", "750"]
SAVED_STACKS = {
    "one row": "12500,3050,750\r\n",
    "one quoted row": '"12,500","3,050",750',
    "one column": "12500\n3050\n750\n",
    "one grouped column": "Chips\n12,500\n3,050\n750\n",
    "beside names": 'Player,Chips\nAnn,"12,500"\n"Bo; Jr.","3,050"\nCy,750\n',
    "before names": "12500,Ann\n3050,Bo\n750,Cy\n",
    "semicolons": "Spieler;Chips\nAnn;12 500,00\nBo;3 050,00\nCy;750,00\n",
    "a named separator": "sep=|\nAnn|12500\nBo|3050\nCy|750\n",
    "a dated title": "2026 final table,\n,\nPlayer,Chips\nAnn,12500\nBo,3050\nCy,750\n",
    "a total": "Player,Chips\nAnn,12500\nBo,3050\nCy,750\nTotal,16300\n,\n,\n",
    "seat numbers": "Seat,Player,Chips\n2,Ann,12500\n5,Bo,3050\n9,Cy,750\n",
    "an index": ",Player,Chips\n0,Ann,12500\n1,Bo,3050\n2,Cy,750\n",
    "names across": "Ann,Bo,Cy\n12500,3050,750\n",
}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="list.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("text", SAVED_STACKS.values(), ids=SAVED_STACKS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_stacks(cli, saved, text, encoding):
    file = saved(text, encoding=encoding)
    assert cli("icm", "--stacks", file, "--payouts", "70,30", "--json").json["stacks"] == STACKS


def test_a_span_of_places_counts_once_for_each(cli, saved):
    file = saved('Place,Prize\n1st,"$1,000.50"\n2nd-4th,$200\n')
    run = cli("icm", "--stacks", "4,3,2,1", "--payouts", file, "--json")
    assert run.json["payouts"] == ["2001/2", "200", "200", "200"]
    assert 'The heading "Place Prize" is left out' in run.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Player,Chips\nAnn,\nBo,3050\nCy,750", 'the row "Ann" has no amount'),
        ("Player,Chips\nAnn,12500\nBo,3050\nCy,", 'the row "Cy" has no amount'),
        ("Player,Chips\nAnn,about 9\nBo,3050\nCy,750", '"about 9" is not a number'),
        ("Chips\n#DIV/0!\n3050\n750", '"#DIV/0!" is not a number'),
        ("Ann;12.500\nBo;3.050\nCy;750", 'the point in "12.500" is ambiguous'),
        ("1,500\n2,300\n3,200", "add a row of headings"),
        ("Name,Start,End\nAnn,12500,40\nBo,3050,20", 'may be "Start" or "End"'),
        ("Place\n1\n2\n3", 'no amounts beside the column "Place"'),
        ("", "is empty"),
    ],
)
def test_what_could_be_misread_is_refused(cli, saved, text, cause):
    file = saved(text)
    run = cli("icm", "--stacks", file, "--payouts", "70,30")
    assert run.code == 2
    assert run.err.startswith(f"{file}: ")
    assert cause in run.err


def test_the_other_commands_take_files_too(cli, saved):
    file = saved("Seat,Chips\nSB,7\nBB,12\n")
    for command in (["ledger", "--blinds", "1,2", "--line", "a c"], ["push-fold"]):
        typed = cli(*command, "--stacks", "7,12", "--json").json
        assert cli(*command, "--stacks", file, "--json").json == typed


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("range.txt", "AA, AKs:0.5\r\n99:0.25\r\n"),
        ("range.rng", "AA\n1.0;900.0\nAKs\n0.5;80.0\n99\n0.25;3.0\n"),
        ("range.csv", "AA,1\nAKs,0.5\n99,0.25\n"),
        ("range.csv", "My range\nWeight;Hand\n100;AA\n50;AKs\n25;99\n"),
        ("range.csv", "Hand,EV,Frequency\nAA,9,100%\nAKs,1,50%\n99,0,25%\nTotal,10,\n"),
        ("range.tsv", "Hand\tWeight\nAA\t1\nAKs\t0,5\n99\t0,25\n"),
    ],
)
def test_ranges(cli, saved, name, text):
    file = saved(text, name)
    assert cli("range", file, "--json").json["text"] == "AA,99:0.25,AKs:0.5"
    typed = cli("equity", "AA,99:0.25,AKs:0.5", "KK", "--board", "2c3d7h8s", "--json").json
    assert cli("equity", file, "KK", "--board", "2c3d7h8s", "--json").json == typed


def test_a_grid_has_its_suited_hands_above_the_diagonal(cli, saved):
    rows = [[""] * 13 for _ in range(13)]
    rows[0][0], rows[0][1], rows[2][0] = "100", "50", "25"
    file = saved("\r\n".join(map(",".join, rows)) + "\r\n")
    assert cli("range", file, "--json").json["text"] == "AA,AKs:0.5,AQo:0.25"


def test_a_missing_weight_names_its_hand(cli, saved):
    run = cli("range", saved("Hand,Weight\nAA,1\nKK,\n"))
    assert run.code == 2
    assert 'list.csv: the weight of "KK"' in run.err


def test_names_reach_the_terminal_and_the_json(cli, saved):
    file = saved("Seat,Player,Chips\n2,Ann,5000\n5,Bob,3000\n9,Cy,2000\n,Total,10000\n")
    icm = ["icm", "--stacks", file, "--payouts", "1st 500; 2nd-3rd 250"]
    out = cli(*icm).out
    assert all(text in out for text in ("1 Ann", "3 Cy", "1: 500; 2-3: 250", '"Total 10000"'))
    record = cli(*icm, "--json").json
    assert record["names"] == ["Ann", "Bob", "Cy"]
    assert 'Stacks: The row "Total 10000" is left out.' in record["notes"]
    run = cli("ledger", "--stacks", file, "--blinds", "2/5", "--json")
    assert run.json["names"] == ["Ann", "Bob", "Cy"]
    assert "as read: Ann 5000; Bob 3000; Cy 2000" in run.err


@pytest.mark.parametrize("stacks", ["BB 24; SB 14", "7bb, 12bb", "14,24"])
def test_stacks_by_position_or_in_big_blinds(cli, stacks):
    hand = cli("ledger", "--stacks", stacks, "--blinds", "1/2", "--json").json["hands"][0]
    assert hand["rows"][-1]["stacks"] == ["13", "22"]


def test_positions_out_of_order_are_refused(cli):
    run = cli("ledger", "--stacks", "SB 9; MP 9; BB 9; BTN 9", "--blinds", "1/2")
    assert (run.code, "not in acting order" in run.err) == (2, True)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Иван", "Ольга"]),
        ("cp1251", ["Пётр", "Bob"]),
        ("cp1252", ["José", "Zoë"]),
        ("cp1252", ["Muñoz", "Søren"]),
        ("utf-8", ["Zoë", "张伟"]),
    ],
)
def test_a_short_windows_file_keeps_its_names(cli, saved, encoding, names):
    file = saved(f"{names[0]};500 €\r\n{names[1]};300 €\r\n", encoding=encoding)
    record = cli("icm", "--stacks", file, "--payouts", "1", "--json").json
    assert record["names"] == names
    assert any("If a name looks wrong" in note for note in record["notes"]) == (encoding != "utf-8")


@pytest.mark.parametrize("text", ["£500\r\n£300\r\n", "Place;Prize\n1;500 €\n2;300 €\n"])
def test_a_windows_file_with_only_a_currency_to_go_by(cli, saved, text):
    run = cli("icm", "--stacks", "2,1", "--payouts", saved(text, encoding="cp1252"), "--json")
    assert run.json["payouts"] == ["500", "300"]


@pytest.mark.parametrize(
    "text",
    [
        "Flop;Weight\nKs7h2d;1\n9h 8h 4c;2,5\n",
        "Mine\nWeight,Note,Flop\n1,dry,Ks7h2d\n2.5,,9h8h4c",
        "Ks7h2d,9h8h4c:2.5",
        "Ks7h2d,\n9h8h4c,2.5",
    ],
)
def test_flops_from_a_spreadsheet(saved, text):
    assert parse_flops(typed_flops(saved(text))) == parse_flops("Ks7h2d,9h8h4c:2.5")


def test_a_flops_weight_that_may_be_thousands_is_refused(saved):
    file = saved("Flop;Weight\nKs7h2d;1.200\n9h8h4c;3\n")
    with pytest.raises(InputError, match=r"it is 1200 or 1\.2"):
        typed_flops(file)
