"""Run two jobs on a Dask cluster of this machine's own, for install.sh to try its version."""

import tempfile
from pathlib import Path

from feltwork.solver.jobs import Job, run_jobs


def shout(inputs):
    return inputs.upper().encode()


if __name__ == "__main__":
    from distributed import LocalCluster

    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, host="127.0.0.1", scheduler_kwargs=quiet) as cluster,
        tempfile.TemporaryDirectory() as store,
    ):
        jobs = [Job(shout, "fold"), Job(shout, "call")]
        results = run_jobs(jobs, Path(store), scheduler=cluster.scheduler_address)
    assert results == [b"FOLD", b"CALL"]
