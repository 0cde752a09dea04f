from pathlib import PurePosixPath

from feltwork.site.navigation import navigation, read_entry


def page(path, title, order=None):
    return read_entry(path, ("" if order is None else f"---\norder: {order}\n---\n") + f"# {title}")


def test_pages_sort_by_order_then_title_within_their_folders():
    entries = [
        page("manual/z.md", "apples"),
        page("manual/a.md", "Bananas"),
        page("manual/start.md", "Start", 10),
        page("manual/odd.md", "Cherries", "soon"),
        page("manual/index.md", "The manual", 30),
        page("week-one/day/drill.md", "Drill"),
        page("sheets/one/index.md", "One"),
        page("sheets/index.md", "Sheets", 5),
        page("index.md", "Home", 99),
    ]
    manual = [f"manual/{name}.md" for name in ("index", "start", "z", "a", "odd")]
    assert navigation(entries, PurePosixPath()) == [
        "index.md",
        {"Sheets": ["sheets/index.md", "sheets/one/index.md"]},
        {"The manual": manual},
        {"Week one": [{"Day": ["week-one/day/drill.md"]}]},
    ]


def test_pages_of_a_group_stand_together_where_the_first_of_them_would():
    entries = [
        page("a.md", "A", "1\ngroup: For coaches"),
        page("b.md", "B", 2),
        page("c.md", "C", "3\ngroup: For students"),
        page("d.md", "D", "4\ngroup: For coaches"),
    ]
    assert navigation(entries, PurePosixPath()) == [
        {"For coaches": ["a.md", "d.md"]},
        "b.md",
        {"For students": ["c.md"]},
    ]
