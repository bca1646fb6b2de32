"""gridtune-slurm on a real Slurm of two nodes, in a network of its own that has only loopback."""

import contextlib
import os
import shutil
import socket
import subprocess
import time

import pytest
from installed import QUICK_SWEEP, call

pytestmark = pytest.mark.xdist_group("installed")

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
NodeName=a NodeAddr=127.0.0.1 Port=6821 CPUs=1 Features=old
NodeName=b NodeAddr=127.0.0.1 Port=6822 CPUs=1 Features=new
PartitionName=all Nodes=ALL Default=YES
"""
# Notes each run and its node. While the file `stall` exists, shard 2 never starts on node b.
WATCHER = """#!/bin/sh
if [ "$SLURMD_NODENAME" ]; then echo "$1 $SLURMD_NODENAME $SLURM_ARRAY_TASK_ID" >>runs; fi
if [ -e stall ] && [ "$SLURMD_NODENAME$SLURM_ARRAY_TASK_ID" = b2 ]; then
    echo "${SLURM_ARRAY_JOB_ID}_2" >stalled
    exec sleep 100
fi
exec "$WATCHED" "$@"
"""
KERNELS = ["lfsr113", "philox4_32_10", "xorwow"]
SWEEP = ("--", "--kernel", ",".join(KERNELS), *QUICK_SWEEP)


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture(scope="module")
def slurm(tmp_path_factory):
    """Runs a command on the cluster."""
    if os.geteuid() != 0 or not all(map(shutil.which, ("munged", "slurmctld", "slurmd", "ip"))):
        pytest.skip("needs root, munge, slurmctld, slurmd, slurm-client and iproute2")
    if call("unshare", "--net", "true", status=None).returncode != 0:
        pytest.skip("needs the right to make a network namespace")
    folder = tmp_path_factory.mktemp("slurm")
    host = socket.gethostname().partition(".")[0]
    (folder / "slurm.conf").write_text(CONFIGURATION.format(folder=folder, host=host))
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "munge.key").chmod(0o600)
    environment = {"SLURM_CONF": str(folder / "slurm.conf")}

    with contextlib.ExitStack() as stack:

        def start(*command):
            log = stack.enter_context((folder / "daemons.log").open("a"))
            daemon = subprocess.Popen(command, env=os.environ | environment, stdout=log, stderr=log)
            stack.callback(daemon.wait, 30)
            stack.callback(daemon.terminate)
            return daemon

        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        munge = start(
            "unshare", "--net", "munged", "-Ff", f"--socket={folder}/munge.socket", *files
        )
        wait_until((folder / "munge.socket").exists)
        inside = ("nsenter", f"--net=/proc/{munge.pid}/ns/net")

        def run(*command, env=None, **options):
            return call(*inside, *command, env=environment | (env or {}), **options)

        run("ip", "link", "set", "lo", "up")
        # glibc resolves no IPv4 address on a machine that has only 127.0.0.1.
        run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
        start(*inside, "slurmctld", "-D")
        wait_until(lambda: run("scontrol", "ping", status=None).stdout.count("is UP"))
        for node in "ab":
            start(*inside, "slurmd", "-D", "-N", node)
        wait_until(lambda: run("sinfo", "-h", "-o", "%t %D").stdout == "idle 2\n")
        yield run
        run("scancel", "--me")
        drain(run)


def drain(slurm):
    wait_until(lambda: not slurm("squeue", "--noheader").stdout)


@pytest.fixture
def folder(tmp_path):
    """Its name would break a script that forgot a quote."""
    path = tmp_path / "it's a $(fleet)"
    path.mkdir()
    return path


@pytest.fixture
def submit(slurm, prefix, folder):
    return lambda *arguments, **options: slurm(
        prefix / "bin/gridtune-slurm", *arguments, cwd=folder, **options
    )


def test_a_lost_shard_stops_the_render_and_is_run_again_alone(slurm, submit, prefix, folder):
    watcher = folder / "watcher"
    watcher.write_text(WATCHER)
    watcher.chmod(0o755)
    env = {"GRIDTUNE_COMMAND": str(watcher), "WATCHED": str(prefix / "bin/gridtune")}
    options = ("--device=host", "--shards=3", "--out-dir=my headers", "--kind=old=-C old")
    runs, stalled = folder / "runs", folder / "stalled"

    (folder / "stall").touch()
    submit(*options, "--kind=new=-C new", *SWEEP, env=env)
    wait_until(lambda: stalled.exists() and stalled.read_text())
    again = submit(*options, "--kind=new=-C new", *SWEEP, env=env, status=2)
    assert "still queued or running" in again.stderr
    slurm("scancel", stalled.read_text().strip())
    drain(slurm)
    assert sorted(runs.read_text().splitlines()) == [f"sweep {n} {i}" for n in "ab" for i in "123"]
    [log] = folder.glob("gridtune-jobs/*/render.log")
    assert "lost shards: new:2." in log.read_text()
    assert not (folder / "my headers").exists()

    (folder / "stall").unlink()
    runs.unlink()
    submit(*options, "--kind=new=-C new --time=9", "--render-on=-w a", "--wait", *SWEEP, env=env)
    assert runs.read_text().splitlines() == ["sweep b 2", "render a "]
    assert sorted(path.stem for path in folder.glob("bench/results/*/*.json")) == KERNELS
    call(prefix / "bin/gridtune", "render", "--check", "--out-dir=my headers", cwd=folder)
    assert list(folder.glob("gridtune-jobs/*/*.done")) == []


def test_a_job_without_a_gpu_does_not_tune_its_host(submit, folder):
    hidden = {"CUDA_VISIBLE_DEVICES": "-1", "HIP_VISIBLE_DEVICES": "-1"}
    done = submit("--kind=old=-C old", "--shards=1", "--wait", *SWEEP, env=hidden, status=3)
    assert "lost shards: old:1." in done.stderr
    assert list(folder.rglob("*.json")) == []


@pytest.mark.parametrize("mistake", ["--kind=odd=-C missing", "--render-on=-C missing"])
def test_nothing_stays_queued_if_one_job_is_refused(slurm, submit, mistake):
    done = submit("--kind=old=-C old --hold", mistake, status=3)
    assert "nothing is queued" in done.stderr
    assert slurm("squeue", "--noheader").stdout == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "at least one --kind"),
        (["--kind=-C old"], "takes NAME=OPTIONS"),
        (["--kind=../up=-C old"], "takes NAME=OPTIONS"),
        (["--kind=a=", "--kind=a="], "given twice"),
        (["--kind=a=", "--shards=0"], "--shards takes"),
        (["--kind=a=", "--format=pdf"], "--format"),
        (["--kind=a=", "--", "--budget=soon"], "--budget"),
        (["--kind=a=", "--", "--manifest=m.json"], "cannot come after --"),
    ],
)
def test_a_mistake_is_refused_before_slurm_is_asked(prefix, folder, arguments, message):
    done = call(prefix / "bin/gridtune-slurm", *arguments, cwd=folder, status=2)
    assert message in done.stderr
    assert list(folder.iterdir()) == []
