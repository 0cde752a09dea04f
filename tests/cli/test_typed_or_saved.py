"""Stacks, payouts and ranges, as spreadsheets save them."""

import pytest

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
        ("Name,Chips,Bounty\nAnn,12500,40\nBo,3050,20", "2 columns of numbers"),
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
