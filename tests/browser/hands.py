"""Seeded states of the table, with profiles, edits and prizes."""

import random

from feltwork.cards.deck import CARD_NAMES
from feltwork.web.dispatch import call


def seeded_state(seed):
    rng = random.Random(seed)
    keys = {"players": rng.choice("238"), "stack": rng.choice(["12", "20", "40"]), "line": ""}
    if seed % 2:
        keys["BB"] = rng.choice(["loose,passive", "tight", "aggressive,big"])
    if seed % 3 == 0:
        keys |= {"field": "200", "left": rng.choice(["31", "60"])}
    if seed % 10 == 7:
        keys["preset"] = "classic"
    if keys["players"] == "8":
        keys["line"] = "f f f f f"
    deck, last = rng.sample(CARD_NAMES, 5), ("preflop", "flop", "turn", "river")[seed % 4]
    view = call("table.show", keys)
    while view["next"] != "end" and (view["street"] != last or rng.random() < 0.4):
        tokens = [option["token"] for option in view["options"]]
        if view["street"] == "preflop" and len(view["felt"]["seats"]) > 2 and "SB" in view["title"]:
            tokens = ["f"]
        moves = [token for token in tokens if token not in "fa"][:2] or tokens[-1:]
        step = rng.choice(moves) if moves else "".join(deck.pop() for _ in range(view["cards_due"]))
        if seed % 5 == 0 and view["strategy"]:
            keys[f"edit.{view['at']}.aggression"] = "1.2"
            keys[f"edit.{view['at']}.paint.{tokens[0]}"] = "J4s,93o"
        keys["line"] = f"{keys['line']} {step}".strip()
        view = call("table.show", keys)
    return view["state"]
