"""A tree's rough size from a few random lines, to know at once when counting is hopeless."""

from random import Random

from .builder import Node

HOPELESS = 25 * 10**9
VAST = 10**8
_LINES, _LONGEST = 60, 150


def sampled_size(root: Node) -> int:
    """Knuth's estimate: on a random line, each node stands for all its forebears' siblings.

    It is right on average, so it is too high by a factor of k at most once in k times.
    """
    chance, total = Random(0), 0
    for _ in range(_LINES):
        node, like_it = root, 1
        total += 1
        while node.actions and len(node.path) < _LONGEST:
            like_it *= len(node.actions)
            total += like_it
            node = node.child(node.actions[int(chance.random() * len(node.actions))])
            node = node.next_street() if node.is_deal else node
    return total // _LINES


def rough_text(nodes: int) -> str:
    """An estimate, to its order of magnitude.

    >>> rough_text(31_000_000_000)
    'roughly 10^10'
    """
    return f"roughly 10^{len(str(nodes)) - 1}"
