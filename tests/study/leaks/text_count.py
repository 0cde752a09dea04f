"""The statistics, counted from the words of a PokerStars hand. It shares no code with Feltwork."""

import re
from collections import Counter
from decimal import Decimal

NUMBER = r"\D?(\d+(?:\.\d+)?)"
FIRST_IN_LATE = 4  # the cutoff, the button and the two blinds


def count_text(text):
    """For one hand, each statistic that the hero had a chance of, and whether he took it."""
    hero = re.search(r"Dealt to (.+?) \[", text)[1]
    stacks = {n: Decimal(c) for n, c in re.findall(rf"Seat \d+: (.+) \({NUMBER} in chips", text)}
    actions = list(_actions(text.split("*** SUMMARY")[0], stacks))
    players = {name for _, name, *_ in actions}
    actions = [action for action in actions if action[2] != "posts"]
    before = [(name, verb, could) for street, name, verb, could in actions if street == 0]
    left = players - {name for _, name, verb, _ in actions if verb == "folds"}
    found = _before_the_flop(before, hero, len(players), is_walk=left == {hero})
    if "*** FLOP" in text.replace("FIRST ", "") and (hero, "folds") not in [a[:2] for a in before]:
        found["wtsd"] = hero in left and len(left) > 1
        found["wwsf"] = bool(re.search(rf"(?m)^{re.escape(hero)} collected", text))
        if found["wtsd"]:
            found["wsd"] = found["wwsf"]
        raisers = [name for name, verb, _ in before if verb == "raises"]
        flop = [(name, verb) for street, name, verb, _ in actions if street == 1]
        first = next((act for act in flop if act[0] == hero or act[1] == "bets"), ("", ""))
        if raisers[-1:] == [hero] == [first[0]]:
            found["c_bet"] = first[1] == "bets"
    return found


def _before_the_flop(actions, hero, players, is_walk):
    own = [verb for name, verb, _ in actions if name == hero]
    found = {"vpip": "calls" in own or "raises" in own} if own or not is_walk else {}
    raisers = []
    for at, (name, verb, could_raise) in enumerate(actions):
        if name == hero and could_raise:
            found["pfr"] = "raises" in own
            if len(raisers) == 1:
                found.setdefault("three_bet", verb == "raises")
            is_first_in = all(earlier == "folds" for _, earlier, _ in actions[:at])
            if is_first_in and 1 < players - at <= FIRST_IN_LATE:
                found["steal"] = verb == "raises"
        if name == hero and len(raisers) == 2 and raisers[0] == hero:
            found.setdefault("fold_to_three_bet", verb == "folds")
        raisers += [name] * (verb == "raises")
    return found


def _actions(text, stacks):
    """Each street, name and verb; and whether he and a rival had more than the bet."""
    street, bets, folded = 0, Counter(), set()
    dealt_in = {name for name in stacks if re.search(rf"(?m)^{re.escape(name)}: [pfcbr]", text)}
    for line in text.splitlines():
        if re.match(r"\*\*\* (FIRST )?(FLOP|TURN|RIVER)", line):
            stacks = {name: stacks[name] - bets[name] for name in stacks}
            street, bets = street + 1, Counter()
        said = re.match(r"(.+): (posts|folds|checks|calls|bets|raises)\b(.*)", line)
        if not said or said[1] not in stacks:
            continue
        name, verb, rest = said.groups()
        top = max(bets.values(), default=0)
        deeper = {each for each in dealt_in - folded if stacks[each] > top}
        yield street, name, verb, name in deeper and len(deeper) > 1
        chips = Decimal(re.findall(NUMBER, rest)[-1]) if verb not in ("folds", "checks") else 0
        if "ante" in rest:
            stacks[name] -= chips
        else:
            bets[name] = chips if verb == "raises" else bets[name] + chips
        folded |= {name} if verb == "folds" else set()
