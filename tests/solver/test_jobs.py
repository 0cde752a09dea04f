import hashlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from feltwork.formats.errors import InputError
from feltwork.solver import jobs
from feltwork.solver.jobs import Job, run_jobs
from tests.solver.job_samples import die, digest, gated, refuse, shout

NAMES = ["a", "b", "c", "d", "e"]
DIGESTS = [hashlib.sha256(name.encode()).digest() for name in NAMES]


def stored(store):
    return {path.name: path.read_bytes() for path in store.iterdir()}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def process_ids(folder):
    return [int(path.suffix[1:]) for path in folder.glob("*.*")]


def test_one_process_and_two_give_the_same_results_and_files(tmp_path):
    todo = [Job(digest, name) for name in NAMES]
    assert run_jobs(todo, tmp_path / "one", workers=1) == DIGESTS
    assert run_jobs(todo, tmp_path / "two", workers=2) == DIGESTS
    assert stored(tmp_path / "one") == stored(tmp_path / "two")


def test_the_key_follows_the_work_the_inputs_and_the_release_but_not_the_label():
    others = [Job(shout, "a"), Job(digest, "b"), Job(digest, "a", release="0")]
    assert len({job.key for job in [Job(digest, "a"), *others]}) == 4
    assert Job(digest, "a", label="first").key == Job(digest, "a").key


def test_a_stopped_run_goes_on_where_it_was_and_repeats_are_run_once(tmp_path):
    todo = [Job(digest, name, name) for name in [*NAMES, "a"]]

    def stop_after_two(share, note):
        if note.startswith("2 of"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_jobs(todo, tmp_path, workers=1, report=stop_after_two)
    notes = []
    results = run_jobs(todo, tmp_path, workers=1, report=lambda _, note: notes.append(note))
    assert results == [*DIGESTS, DIGESTS[0]]
    assert notes == ["2 of 5", "3 of 5 c", "4 of 5 d", "5 of 5 e"]


@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b"", lambda b: b[:-1] + b"?"])
def test_a_damaged_result_is_computed_again(tmp_path, damage):
    job = Job(shout, "all in")
    run_jobs([job], tmp_path)
    path = tmp_path / job.key
    path.write_bytes(damage(path.read_bytes()))
    assert run_jobs([job], tmp_path) == [b"ALL IN"]
    checksum = hashlib.sha256(b"ALL IN").hexdigest()
    assert path.read_text() == f"feltwork-job 1 {checksum}\nALL IN"


def test_a_newer_store_is_refused(tmp_path):
    job = Job(shout, "a")
    (tmp_path / job.key).write_text("feltwork-job 2\nA")
    with pytest.raises(InputError, match="format: 2 is newer"):
        run_jobs([job], tmp_path)


def test_a_store_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        run_jobs([Job(refuse, "")], tmp_path / "file" / "store")


def test_a_worker_of_another_release_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"install 0\.0 on every worker"):
        run_jobs([Job(shout, "a", release="0.0")], tmp_path)


def test_bad_input_in_a_worker_names_its_job(tmp_path):
    with pytest.raises(InputError) as caught:
        run_jobs([Job(digest, "a"), Job(refuse, "", "AsAhAd")], tmp_path, workers=2)
    assert str(caught.value) == "AsAhAd: ranges.oop: is empty"


def test_a_worker_that_dies_is_reported(tmp_path):
    with pytest.raises(InputError, match="a worker process was ended"):
        run_jobs([Job(die, "a"), Job(die, "b")], tmp_path, workers=2)


@pytest.mark.skipif(sys.platform == "win32", reason="relies on pipes that children inherit")
def test_workers_end_with_a_killed_run(tmp_path, root):
    script = (
        "import json, pathlib, sys; from feltwork.solver.jobs import *;"
        "from tests.solver.job_samples import gated;"
        "todo = [Job(gated, json.dumps([sys.argv[1], name])) for name in 'ab'];"
        "run_jobs(todo, pathlib.Path(sys.argv[1], 'store'), workers=2)"
    )
    command = [sys.executable, "-c", script, str(tmp_path)]
    run = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    wait_for(lambda: len(process_ids(tmp_path)) == 2)
    run.kill()
    # The output ends only when the workers, which share it, have ended too.
    assert run.communicate(timeout=60)[0] == b""


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(tmp_path, cluster):
    gate = tmp_path / "gate"
    gate.mkdir()
    todo = [Job(gated, json.dumps([str(gate), name])) for name in NAMES]
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(run_jobs, todo, tmp_path / "dask", scheduler=cluster.scheduler_address)
        victim = wait_for(lambda: process_ids(gate))[0]
        assert victim in [nanny.pid for nanny in cluster.workers.values()]
        os.kill(victim, getattr(signal, "SIGKILL", signal.SIGTERM))
        (gate / "open").touch()
        assert run.result(timeout=120) == DIGESTS
    assert len(process_ids(gate)) > len(NAMES), "the lost job was started twice"
    run_jobs(todo, tmp_path / "local", workers=1)
    assert stored(tmp_path / "dask") == stored(tmp_path / "local")
    with pytest.raises(InputError, match=r"AsAhAd: ranges\.oop: is empty"):
        run_jobs([Job(refuse, "", "AsAhAd")], tmp_path, scheduler=cluster.scheduler_address)


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(jobs, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match="scheduler: no Dask scheduler answers"):
            run_jobs([Job(shout, "a")], tmp_path, scheduler=address)
