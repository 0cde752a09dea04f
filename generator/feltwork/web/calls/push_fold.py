"""The push-or-fold tool: `feltwork push-fold`, with every seat's ranges."""

from collections.abc import Callable

from ...formats.errors import InputError, located
from ...formats.lists.reader import notes_of, read_bounties, read_prizes, read_stacks
from ...solver.preflop.push_fold import push_fold_record, written_game
from ...solver.preflop.tournament.written import Written
from ...table.written import with_names
from ..views.parts.pasted import proof_with_lists
from ..views.push_fold import PushFoldView, push_fold_view

__all__ = ["show"]

_READERS = {
    "stacks": read_stacks,
    "payouts": read_prizes,
    "others": read_stacks,
    "bounties": read_bounties,
}


def show(
    progress: Callable[[str], None],
    stacks: str = "",
    blinds: str = "",
    ante: str = "",
    bb_ante: str = "",
    payouts: str = "",
    others: str = "",
    left: str = "",
    bounties: str = "",
    knockout: str = "",
    bounty_model: str = "",
) -> PushFoldView:
    """Solve a table. Each argument is the text of the flag of that name."""
    texts = {"stacks": stacks, "blinds": blinds, "ante": ante, "bb_ante": bb_ante}
    texts |= {"payouts": payouts, "others": others, "left": left}
    texts |= {"bounties": bounties, "knockout": knockout, "bounty_model": bounty_model}
    lists = {}
    for name, read in _READERS.items():
        with located(name):
            if texts[name].strip():
                lists[name] = read(texts[name])
    if "stacks" not in lists:
        raise InputError("are needed, one for each seat", "stacks")
    written = Written(texts, lists)
    game = written_game(written, written.stacks())
    solution = game.solve(lambda share, _: progress(f"Solving: {share:.0%}"))
    record = push_fold_record(game, solution)
    checked = proof_with_lists(with_names(record, written.seated), "push-fold", texts, lists)
    names = written.seated.names if written.seated else ()
    return push_fold_view(game, solution, record, checked, names, notes_of(lists))
