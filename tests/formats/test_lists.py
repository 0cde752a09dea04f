"""Stacks, prizes, blinds and sizes, as people paste them from lobbies and spreadsheets."""

import re
from fractions import Fraction

import pytest

from feltwork.formats.errors import InputError
from feltwork.formats.lists.reader import read_prizes, read_stacks
from feltwork.formats.lists.stored import doubts
from feltwork.formats.lists.typed import parse_blinds
from feltwork.table.sizes import Unit, parse_size, split_sizes


def amounts(text):
    return tuple(map(Fraction, text.split()))


NAMED_STACKS = [
    "Player,Chips\nAnn,5000\nBob,3000\nCy,2000\nTotal chips,10000",
    "Player,Chips\nAnn,5000\nBob,3000\nCy,2000\n,10000",
    "Ann,5000\nBob,3000\nCy,2000\nAverage stack,3333\nChips in play,10000",
    "Ann,5000\nBob,3000\nCy,2000\n,10000\n,3333.33",
    "Ann,5000\nBob,3000\nCy,2000\nSum,10000\nMax,5000\nMin,2000",
    "Day 2 chip counts\nTable 1\nAnn 5000\nBob 3000\nTable 2\nCy 2000",
    "Total,10000\nAnn,5000\nBob,3000\nCy,2000",
    "Ann,5000\nBob,3000\nCy,2000\nTotal for table 3,10000",
    "Spieler;Chips\nAnn;5.000,00\nBob;3.000\nCy;2.000\nGesamt;10.000",
    "Игрок;Фишки\nAnn;5 000\nBob;3 000\nCy;2 000\nИтого:;10 000",
    "Joueur\tTapis\nAnn\t5\u202f000\nBob\t3\u202f000\nCy\t2\u202f000\nMoyenne\t3\u202f333",
    "Name,Chips,BB\nAnn,5000,25\nBob,3000,15\nCy,2000,10",
    "Name,Stack (BB),Stack\nAnn,25,5000\nBob,15,3000\nCy,10,2000",
    "Name,Bounty,Chip count,Prize\nAnn,25,5000,9\nBob,15,3000,8\nCy,10,2000,7",
    "Seat,Player,Chips\n2,Ann,5000\n5,Bob,3000\n9,Cy,2000",
    "Seat,Player,Chips\n2,Ann,5000\n5,Bob,3000\n9,Cy,2000\n,Kopā,10000",
    "2,Ann,5000\n5,Bob,3000\n9,Cy,2000",
    "Rank\tCountry\tPlayer\tChips\n1\tUS\tAnn\t5,000\n2\tDE\tBob\t3,000\n3\tFR\tCy\t2,000",
    "Ann\t5000\t50%\nBob\t3000\t30%\nCy\t2000\t20%",
    "Sunday Major,2026\nBlinds,100/200\n\nPlayer,Chips\nAnn,5000\nBob,3000\nCy,2000",
    "Player,Chips\nAnn,5000\nPlayer,Chips\nBob,3000\nCy,2000",
    "| Player | Chips |\n|---|--:|\n| Ann | 5,000 |\n| Bob | 3,000 |\n| Cy | 2,000 |",
    "Player\tAnn\tBob\tCy\nChips\t5000\t3000\t2000",
    "```csv\nPlayer,Chips\nAnn,5000\nBob,3000\nCy,2000\n```",
    "Ann 5000\nBob 3000\nCy 2000",
    "Player Chips\nAnn 5,000\nBob 3,000\nCy 2,000\nTotal 10,000",
    "Final table 2026\nBlinds 100/200\nAnn 5000\nBob 3000\nCy 2000",
    "Ann: 5k\nBob: 3K\nCy: 0.002M",
    "Ann - 5 000\nBob - 3 000\nCy - 2 000",
    "1. Ann 5000\n2. Bob 3000\n3. Cy 2000",
    "1 Ann 5,000\n2 Bob 3,000\n3 Cy 2,000",
    "Ann 5,000 (25 BB)\nBob 3,000 (15 BB)\nCy 2,000 (10 BB)",
    "Seat 1: Ann (5000 in chips)\nSeat 4: Bob (3000 in chips)\nSeat 6: Cy (2000 in chips)",
    "Name      Chips   BB\nAnn        5000   25\nBob        3000   15\nCy         2000   10",
    "5000 Ann\n3000 Bob\n2000 Cy",
    "Ann\n5,000\nBob\n3,000\nCy\n2,000",
    "Ann 5000, Bob 3000, Cy 2000",
    "Ann=5000; Bob=3000; Cy=2000",
    "Ann 5000 Bob 3000 Cy 2000",
    "Ann,5000,Bob,3000,Cy,2000",
    "Ann 5000\nBob 3000\nCy 2000\nTotal: 10000\nAvg stack 3333\nBB 200",
    "Ann 5000\nBob 3000\nCy 2000\nTotal chips 90000\nChip leader 5000\nNext break 15",
    "Ann 5000\nBob 3000\nCy 2000\nAvg 3333\nBB 200",
    "Ann 5000\nBob 3000\nCy 2000\nChip leader 5000",
    "Table/Seat,Player,Chips\n1-3,Ann,5000\n1-5,Bob,3000\n2-4,Cy,2000",
    "1/3\tAnn\t5000\n1/5\tBob\t3000\n2/4\tCy\t2000",
    "Ann，５０００\nBob，３０００\nCy，２０００",
]


@pytest.mark.parametrize("is_csv", [False, True])
@pytest.mark.parametrize("text", NAMED_STACKS)
def test_stacks_with_names(text, is_csv):
    listed = read_stacks(text, is_csv=is_csv)
    assert (listed.amounts, listed.names) == ((5000, 3000, 2000), ("Ann", "Bob", "Cy"))


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("2,5000\n4,3000\n7,2000", "5000 3000 2000"),
        ("2;5000\n4;3000\n7;2000", "5000 3000 2000"),
        ("2 5000\n4 3000\n7 800", "5000 3000 800"),
        ("Anna\t1.250.000\nBernd\t850.000\nClara\t300.000", "1250000 850000 300000"),
        ("24.000; 15.500; 800", "24000 15500 800"),
        ("100.000; 50.000", "100 50"),
        ("12,500,\n8,250", "12500 8250"),
        ("Ann\t60\n888\t20", "60 20"),
        ("Bo,Chip Leader\n300,500", "300 500"),
        ("324; 4,660; 334; 8,220", "324 4660 334 8220"),
        ("Chips,\n648,1\n910,2", "648 910"),
        ("12.125, 8.375", "12.125 8.375"),
        ("Ann;12.125\nBo;8.5", "12.125 8.5"),
        ("12.5k,8k,1.2M", "12500 8000 1200000"),
        ("12,5k 8k", "12500 8000"),
        ("25bb, 12.5 BB", "25 12.5"),
        ("1,25,000; 80,000", "125000 80000"),
        ("$1,500,$750", "1500 750"),
        ("500 € 300 €", "500 300"),
        ("1,500\n2,300", "1500 2300"),
        ("12,5\n8,25", "12.5 8.25"),
        ("5000;3000;\n2000", "5000 3000 2000"),
        ("5000,\n3000,\n2000", "5000 3000 2000"),
        ("9000\n3000 x 2", "9000 3000 3000"),
        ("Stacks\t5000\t3000", "5000 3000"),
        ("2000\n3000\n5000", "2000 3000 5000"),
        ("Ann 5,250\nBob 3,100", "5250 3100"),
        ("Player 1,500\nPlayer 2,300", "500 300"),
        ("Player 1 5000\nPlayer 2 3000", "5000 3000"),
        ("P1,500\nP2,300", "500 300"),
        ("Total Fish,500\nAverage Joe,300\nAnte,100\n888,50", "500 300 100 50"),
        ("Ann,5000\nBob,3000\nCy,2000\nDee,10000", "5000 3000 2000 10000"),
        ("Ann,1\nBob,2\nCy,3", "1 2 3"),
        ("Rank Player Chips\n1 Ann 5000\n2-3 Bo 3000\n2-3 Cy 3000", "5000 3000 3000"),
        ("Rank,Player,Chips\n1,Ann,5000\n2-3,Bo,3000", "5000 3000"),
        ("Rank,Chips\n1,5000\n2-3,3000\n2-3,3000", "5000 3000 3000"),
        ("Rank,Chips\n1,5000\n2-3,3000\n,11000", "5000 3000 3000"),
        ("Rank,Chips\n1,5000\n2-3,3000x2", "5000 3000 3000"),
        ("Seat,Chips\n1-3,5000\n1-5,3000\n2-4,2000", "5000 3000 2000"),
        ("Table/Seat\tChips\n1/3\t5000\n1/5\t3000\n2/4\t2000", "5000 3000 2000"),
        ("Name,Chips\nAnn,50\nLevel,30\nBuy,25\nSoma,900\nCy,20", "50 30 25 900 20"),
        ("Ann 50\nBo 30\nTotal 80\nCy 20\nDi 15\nTotal 35\nBB 2", "50 30 20 15"),
        ("Ann 50\nBo 30\nTotal 80\nCy 20\nDi 15\nTotal 115", "50 30 20 15"),
        ("Ann 50\nBo 30\nSubtotal 80\nCy 20\nDi 15", "50 30 20 15"),
        ("Table 1\nAnn 50\nBo 30\nTotal 80\nAvg 40\nTable 2\nCy 20\nDi 15", "50 30 20 15"),
    ],
)
def test_stacks(text, stacks):
    assert read_stacks(text).amounts == amounts(stacks)


SPANNED_PRIZES = [
    "Place,Prize\n1st place,500\n2nd-3rd place,200\n4th place,100",
    "Platz;Preis\n1.;500\n2.-3.;200\n4.;100",
    "1. Platz\t500,00 €\n2. bis 3. Platz\t200,00 €\n4. Platz\t100,- €\nPreispool\t1.000,00 €",
    "1er;500 €\n2e à 3e;200 €\n4e;100 €",
    "1º;R$ 500,00\n2º ao 3º;R$ 200,00\n4º;R$ 100,00",
    "Место;Приз\n1 место;500 руб.\n2–3 места;200 руб.\n4 место;100 руб.",
    "1位\t500円\n2~3位\t200円\n4位\t100円",
    "Prize pool,1000\n1st,500\n2nd,200\n3rd,200\n4th,100",
    "Fondas,1000\n1,500\n2-3,200\n4,100",
    "Buy-in,$11\nEntries,100\nPlace,Prize\n1,$500\n2 to 3,$200\n4,$100",
    "Place,Prize\n4th,100\n2nd-3rd,200\n1st,500",
    "4\t100\n3\t200\n2\t200\n1\t500",
    "Place,Prize\n1,500\nT2,200\nT2,200\n4,100",
    "From,To,Prize\n1,1,500\n2,3,200\n4,4,100",
    "Place,Players,Prize each,Total\n1,1,500,500\n2-3,2,200,400\n4,1,100,100",
    "Place,%,Payout\n1,50,500\n2-3,20,200\n4,10,100",
    "Place,Player,Prize\n1,Ann,500\n2,Bo,200\n3,Cy,200\n4,Di,100",
    ",Place,Prize\n0,1,500\n1,2-3,200\n2,4,100",
    "Winner,500\nRunner-up,200\nThird,200\nFourth place,100",
    "1st 500\n2nd-3rd 200\n4th 100",
    "Prize pool: $1,000\n1st: $500 (50%)\n2nd - 3rd: $200 (20%)\n4th: $100 (10%)",
    "1 - $500\n2 - $200\n3 - $200\n4 - $100",
    "1 $500\n2-3 $200 each\n4 $100",
    "1) 500 USD\n2) 200 USD\n3) 200 USD\n4) 100 USD",
    "Place 1: 500\nPlaces 2-3: 200\nPlace 4: 100",
    "#1 500\n#2-3 200\n#4 100",
    "1st\n$500\n2nd-3rd\n$200\n4th\n$100",
    "1\n$500\n2\n$200\n3\n$200\n4\n$100",
    "1st\t2nd-3rd\t4th\n500\t200\t100",
    "Place\t1\t2\t3\t4\nPrize\t500\t200\t200\t100",
    "1\t2\t3\t4\n500\t200\t200\t100",
    "1st 500, 2nd-3rd 200, 4th 100",
    "1st $500 2nd-3rd $200 4th $100",
    "500/200/200/100",
    "500, 200x2, 100",
    "1\t500\n2-3\t2x200\n4\t100",
    "1\t500\n2-3\t200 x 2\n4\t1x100",
    "Place,Prize\n1,$500\n2-3,2 x $200\n4,$100",
    "Place,Prize\n1,500\nT2,200x2\n4,100",
    "Place,Players,Prize\n1,1,500\n2,2,200\n4,1,100",
]


@pytest.mark.parametrize("is_csv", [False, True])
@pytest.mark.parametrize("text", SPANNED_PRIZES)
def test_prizes_go_by_their_places(text, is_csv):
    assert read_prizes(text, is_csv=is_csv).amounts == (500, 200, 200, 100)


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        ("480,75 €", "480.75"),
        ("$1,500", "1500"),
        ("1,000", "1000"),
        ("500 300 200 €", "500 300 200"),
        ("$500,300,200", "500 300 200"),
        ("$70,30", "70 30"),
        ("1.500 €; 900 €", "1500 900"),
        ("Prizes: 70, 30", "70 30"),
        ("1st-3rd $100", "100 100 100"),
        ("🥉 100\n🥈 300\n🥇 500", "500 300 100"),
        ("II;300:-\nI;500:-", "500 300"),
        ("480,75", "480 75"),
        ("50%,30%,20%", "50 30 20"),
        ("50 % 30 % 20 %", "50 30 20"),
        ("62,5%; 37,5%", "62.5 37.5"),
        ("65/35", "65 35"),
        ("Place,Players,Prize\n1,1,500\n2,2,200", "500 200 200"),
        ("1x3", "1 1 1"),
        ("10, 6, 2x3", "10 6 2 2 2"),
        ("50, 20x2, 2x3", "50 20 20 2 2 2"),
        ("50, 2.0x3", "50 2 2 2"),
        ("50\n30\n20", "50 30 20"),
        ("1 1000\n2 600\n3 400", "1000 600 400"),
        ("1 500\n2 300\n3 50", "500 300 50"),
        ("1st\t1.250,50 €\n2nd\t1.000 €", "1250.5 1000"),
    ],
)
def test_prizes(text, prizes):
    assert read_prizes(text).amounts == amounts(prizes)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_stacks, "Ann\t850.000\nBo\t300.000", "it is 850000 or 850"),
        (read_stacks, "Ann;1,250\nBo;980,50", "it is 1250 or 1.25"),
        (read_stacks, "5000\n3000\n2000\n10000", "the total of the others, or one more entry"),
        (read_stacks, "Ann\t5000\t40\nBo\t3000\t20", 'may be "5000, 3000" or "40, 20"'),
        (read_stacks, "Ann 5000 25\nBo 3000 15", 'may be "5000, 3000" or "25, 15"'),
        (read_stacks, "Player,Chips\nAnn,5,250\nBo,750", "more cells than there are headings"),
        (read_stacks, "Chips,Count\n5000,2\n3000,4", 'once, or as often as "Count" says'),
        (read_stacks, "Ann,25bb\nBo,3000", "different units"),
        (read_stacks, "Ann 5000\nBob\nCy 2000", 'the row "Bob" has no amount'),
        (read_stacks, "5OOO\n3000\n2000", '"5OOO" is not a number'),
        (read_stacks, "7,5000\n2,3000", "one number, or 5000 for seat or place 7"),
        (read_prizes, "Place,Prize\n1,500\n2,300\n3-Apr,100", '"3-Apr" is a date'),
        (read_prizes, "1;500\n2;300\n03. Apr;100", "is a date"),
        (read_prizes, "1\t500\n2\t300\n3/4/2026\t100", "is a date"),
        (read_prizes, "Place,Prize\n1,500\n2,300\n46085,100", "is a date"),
        (read_prizes, "1st,500\n2nd,300\n5th,100", "no row pays places 3 to 4"),
        (read_prizes, "1st,500\n2nd-3rd,300\n3rd,100", "place 3 has two prizes"),
        (read_prizes, "1st,500\n2nd,300\nBubble,50", "may be a prize or not"),
        (read_prizes, "1,500\n2,300\n3,200", "one number, or 500 for seat or place 1"),
        (read_prizes, "1 500\n2 300\n3 200", "one number, or 500 for seat or place 1"),
        (read_prizes, "500\n300\n200\n1000", "the total of the others, or one more entry"),
        (read_prizes, "50,1\n30,2\n20,3", "one number, or an amount and its place"),
        (read_prizes, "1,500", "one prize of 1500, or the prizes 1; 500"),
        (read_prizes, "Place,Total\n1,500\n2-3,400", 'each win their "Total", or share it'),
        (read_prizes, "50%; 300", "different units"),
        (read_stacks, "Seat,Player,Chips\n,Ann,500\n2,Bo,300\n3,Cy,200", "a player with no seat"),
        (read_stacks, "1-3\t5000\n1-5\t3000\n2-4\t2000", "3 players, or one at a table and seat"),
        (read_stacks, "Rank,Count,Chips\n1,1,5000\n2,4,3000", 'as often as "Count" says'),
        (read_prizes, "1\t500\n2\t300\n3-4\t100 x 3", "for 2 places, and its count disagrees"),
        (read_prizes, "500, 300, 2x100", "100 prizes of 2, or 2 of 100"),
        (read_prizes, "1x500, 2x200", "500 prizes of 1, or 1 of 500"),
        (read_prizes, "Place,Players,Prize\n1,1,500\n2-3,3,200", '2 places, and "Players" says'),
    ],
)
def test_two_readings_are_refused_by_name(read, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Ann,5000\nBo,3000\nTotal,8000", 'The row "Total 8000" is left out.'),
        ("Name,Chips,BB\nAnn,5000,25\nBo,3000,15", 'The column "BB" is left out.'),
        ("Ann,50\nBo,30\nBig blind,2", '"Big blind 2" is counted as a player'),
        ("Ann 50\nBo 30\nTotal 80\nNext break 15", 'The row "Next break 15" is left out.'),
        ("Ann 50\nLevel 35\nCy 20", '"Level 35" is counted as a player'),
        ("Sunday Million 2026\nAnn 5000\nBo 3000", "if it is a title, remove it"),
        ("5000, 2x3000", "if it is 2 of 3000, write 3000x2"),
        ("24.000; 800", '"24.000" is 24000'),
        ("15.500; 800", "if it is 15500"),
        ("52,500,31,250", "if it is 2, write 52500; 31250"),
        ("Ann,50\nBo,30\nCy,20\nViso,100", '"Viso 100" equals the sum of the others'),
    ],
)
def test_what_is_left_out_or_in_doubt_is_noted(text, note):
    assert note in " ".join(read_stacks(text).notes)


@pytest.mark.parametrize(
    ("text", "blinds"),
    [
        *(("2/5", "2 5"), ("0.5/1", "0.5 1"), ("$0.25/$0.50", "0.25 0.5"), ("0,5/1", "0.5 1")),
        *(("500 / 1,000", "500 1000"), ("1k/2k", "1000 2000"), ("1,000/2,000", "1000 2000")),
        *(("1,2", "1 2"), ("1/2,1", "0.5 1"), ("1/3,2/3", "1/3 2/3"), ("1/2; 1", "0.5 1")),
        *(("1-2", "1 2"), ("500/1.000", "500 1000")),
    ],
)
def test_blinds(text, blinds):
    assert parse_blinds(text) == amounts(blinds)


def test_a_third_blind_is_refused():
    with pytest.raises(InputError, match="an ante or a straddle"):
        parse_blinds("1/2/5")


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("33, 75", "33% 75%"),
        ("1/2,3/4", "50% 75%"),
        ("1/4 pot 33 pot; 3/2, 1.25 pot", "25% 33% 100% 150% 125%"),
    ],
)
def test_sizes_in_a_form(text, sizes):
    assert [str(parse_size(size)) for size in split_sizes(text, Unit.POT)] == sizes.split()


def test_a_bare_half_is_not_half_a_percent():
    with pytest.raises(InputError, match=re.escape("write 50% or 0.5%")):
        split_sizes("0.5", Unit.POT)


@pytest.mark.parametrize(
    ("items", "doubt"),
    [
        ("52,500, 31,250, 12,750", "52,500 is read as two numbers"),
        ("52,500,31,250", "52,500 is read as two numbers"),
        ("1,250,500, 800", "if it is one, write 1250500"),
        ('"24.000", "800"', "write 24000"),
        ("24.000,800", "write 24000"),
        *((sound, None) for sound in ("100,200,300,400", "50,100", '"52,500", 12.5', "5, 300")),
    ],
)
def test_a_stored_list_in_doubt(items, doubt):
    found = doubts(f'{{"stacks": [{items}]}}')
    assert [doubt in text for text in found] == [True] * bool(doubt)
