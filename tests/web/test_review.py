"""What the review page asks of Python."""

from base64 import b64encode

import pytest
from mkdocs.utils.meta import get_data

from feltwork.formats.archive import zip_bytes
from feltwork.formats.errors import InputError
from feltwork.web.dispatch import call


@pytest.fixture
def hand(root):
    _, page = get_data((root / "content/tools/review.md").read_text("utf-8"))
    return page["examples"][0]["args"]["history"]


def test_every_hand_of_a_history_is_listed(hand):
    numbers = [str(number) for number in range(2001, 2031)]
    history = "\n\n".join(hand.replace("#1001", f"#{number}") for number in numbers)
    assert sorted(h["id"] for h in call("review.show", {"history": history})["others"]) == numbers


def test_a_saved_tree_is_used_and_one_with_an_edited_action_is_refused_for_that(hand):
    saved = call("tree.show", {"spec": {}, "changes": {"preflop.open.ip": "2"}})
    review = call("review.show", {"history": hand, "tree": saved["files"]["tree.json"]})
    # The big blind calls 1 more, for a pot of 4.5.
    assert review["prices"][-4]["in_tree"] == "22.2%"
    edited = call("tree.edit", {"spec": {}, "line": "", "at": "", "add": "raise 12"})
    with pytest.raises(InputError, match="edited one by one") as caught:
        call("review.show", {"history": hand, "tree": edited["files"]["tree.json"]})
    assert caught.value.field == "tree"


def test_a_fault_inside_the_tree_names_its_key(hand):
    with pytest.raises(InputError) as caught:
        call("review.show", {"history": hand, "tree": '{"table": {"stack": -1}}'})
    assert (caught.value.field, caught.value.cause) == ("tree", "table.stack: -1 is negative")


def test_a_file_is_decoded_as_the_command_line_does_it_and_a_zip_is_unpacked(hand):
    def read(data):
        return call("review.read", {"name": "hands", "content": b64encode(data).decode()})

    accented = hand.replace("Player4", "Jürgen Müller")
    assert read(accented.encode("cp1252")) == read(accented.encode("utf-16")) == accented
    assert read(zip_bytes({"a.txt": hand.encode(), "b.txt": b"more"})) == f"{hand}\n\nmore"
