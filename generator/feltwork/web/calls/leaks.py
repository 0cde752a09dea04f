"""The leaks tool: a student's files, his report, and the worksheet of a leak."""

import base64
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from ...study.leaks import exercises, postflop, sample
from ...study.leaks.report import LeakReport, leak_report
from ...study.leaks.tally import Study, study_hands
from ...study.leaks.wording import counted
from ...table.history.archives import read_files
from ...table.history.files import Skipped, read_hands, readable
from ...table.history.replay import RecordedHand
from ..views.leaks import LeaksView, Progress, leaks_view
from ..views.parts.offer import Offer, offer

__all__ = ["show", "worksheet"]

SAMPLE_HANDS = 500

_Files = Sequence[Mapping[str, str]]
_Tell = Callable[[Progress], None]
_Key = tuple[tuple[tuple[str, str], ...], tuple[str, ...], bool]

# Grading more pots should read nothing again, and a stop should lose no pot that was finished.
_last_read: dict[_Key, tuple[Study, list[Skipped]]] = {}
_graded = lru_cache(maxsize=1 << 13)(postflop.grade)


def show(
    progress: _Tell,
    files: _Files = (),
    heroes: Sequence[str] = (),
    names: bool = False,
    flops: int = 0,
) -> LeaksView:
    """Each file has a `name`, and its `content` in Base64. With none, a made-up student plays."""
    study, report = _report(progress, files, heroes, names, flops)
    return leaks_view(report, study.tally)


def worksheet(
    progress: _Tell,
    leak: int,
    files: _Files = (),
    heroes: Sequence[str] = (),
    names: bool = False,
    flops: int = 0,
) -> list[Offer]:
    """For the leak of that number, in the report that `show` gives for the other arguments."""
    _, report = _report(progress, files, heroes, names, flops)
    return [offer("Fresh hands", *exercises.worksheet(report, leak))]


def _report(
    progress: _Tell, files: _Files, heroes: Sequence[str], names: bool, flops: int
) -> tuple[Study, LeakReport]:
    key = tuple((file["name"], file["content"]) for file in files), tuple(heroes), names
    if key not in _last_read:
        _last_read.clear()
        skipped: list[Skipped] = []
        hands = readable(_hands(files, names, progress), skipped)
        _last_read[key] = study_hands(hands, heroes), skipped

    def grader(inputs: Sequence[str]) -> list[bytes]:
        results = []
        for done, each in enumerate(inputs):
            words = f"Grading pot {done + 1} of the {counted(len(inputs), 'largest pot')}"
            progress(Progress(done / len(inputs), words))
            results.append(_graded(each))
        return results

    study, skipped = _last_read[key]
    return study, leak_report(study, skipped, flops, grader, names)


def _hands(files: _Files, names: bool, progress: _Tell) -> Iterator[RecordedHand | Skipped]:
    def report(share: float, note: str) -> None:
        progress(Progress(share, f"Reading, and grading before the flop: {share:.0%}"))

    if not files:
        text = "".join(sample.sample_history(SAMPLE_HANDS, fault=sample.timid))
        return read_hands(text, names, "sample.txt", report)
    loads = [(file["name"], partial(base64.b64decode, file["content"])) for file in files]
    return read_files(loads, names, report)
