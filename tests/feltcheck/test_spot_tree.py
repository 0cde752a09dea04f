"""The verifier's tree against the builder's, and against a peer's counts."""

import json

from hypothesis import given
from hypothesis import strategies as st

from feltcheck.poker.spot_tree import first_node
from feltwork.formats.records import load
from feltwork.tree.builder import walk
from feltwork.tree.spot import Spot


def decisions(node, line=()):
    if node.actor is not None:
        yield " ".join(line), list(node.children), node.pot, node.to_call
        for token, child in node.children.items():
            yield from decisions(child, (*line, token))
    elif node.folded is None and node.street < 5:
        yield from decisions(node.dealt, (*line, "/"))


def test_it_has_the_peers_count_of_decisions(reference):
    for case in json.loads((reference / "solver.json").read_text()):
        root = first_node(case["spot"], len(case["spot"]["board"]) // 2)
        assert sum(1 for _ in decisions(root)) == case["decision_nodes"], case["id"]


def sizes(*choices):
    return st.lists(st.sampled_from(choices), max_size=2)


BETS = sizes("1%", "33%", "70%", "75%", "150%", "e", "2e", "e50", "2E125.5%", "a", "4", "2.5BB")
SIDE = {"bet": BETS, "raise": sizes("2.5x", "3x", "55%", "100%", "e", "2e", "e50", "a", "14")}
STREET = st.fixed_dictionaries(
    {},
    optional={
        "oop": st.fixed_dictionaries(SIDE, optional={"donk": BETS}),
        "ip": st.fixed_dictionaries(SIDE),
    },
)
LIMITS = {
    "raise_cap": st.integers(1, 3),
    "shove_spr": st.sampled_from([0.5, 2]),
    "add_all_in_spr": st.sampled_from([1, 3]),
    "all_in_percent": st.sampled_from([50, 67]),
    "merge_percent": st.sampled_from([0, 10, 30]),
}


@given(
    st.fixed_dictionaries(
        {
            "board": st.sampled_from(["Ks9d7h4c", "Ks9d7h4c2s"]),
            "pot": st.sampled_from([10, "20/3"]),
            "stack": st.sampled_from([0.5, 7.5, 22]),
            "bb": st.sampled_from([1, 2]),
            "ranges": st.just({"oop": "AA", "ip": "QQ"}),
            "sizes": st.fixed_dictionaries({}, optional={"turn": STREET, "river": STREET}),
            "limits": st.fixed_dictionaries({}, optional=LIMITS),
            "initiative": st.sampled_from([None, "oop", "ip"]),
        }
    )
)
def test_it_is_the_builders_tree(spot):
    built = [
        (node.line, [action.token for action in node.actions], node.state.pot, node.state.to_call)
        for node in walk(load(Spot, spot).tree())
        if node.actions
    ]
    assert list(decisions(first_node(spot, len(spot["board"]) // 2))) == built
