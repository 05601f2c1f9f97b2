"""Threads, forks and Ctrl-C."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from numpy.testing import assert_array_equal

import llna

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def describe(graphs):
    return llna.AutomataFeatures(n_jobs=2).fit_transform(graphs)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_gets_threads_of_its_own(dataset):
    expected = describe(dataset[0])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_array_equal(pool.apply_async(describe, [dataset[0]]).get(timeout=60), expected)


def test_calls_from_several_threads(dataset):
    with ThreadPoolExecutor(4) as pool:
        for rows in pool.map(describe, [dataset[0]] * 8):
            assert_array_equal(rows, describe(dataset[0]))


# Hours of work. The interrupt comes from another Python thread, which takes the GIL to send it.
INTERRUPTED = """
import os, signal, threading, llna
signal.signal(signal.SIGINT, signal.default_int_handler)
X = llna.generate("er", 2000, 8, 8)
features = llna.AutomataFeatures(steps=1_000_000, starts=10_000).fit(X)
for work in (lambda: features.transform(X), lambda: llna.search_rules(X, [0, 1] * 4, steps=9000)):
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        work()
    except KeyboardInterrupt:
        print("interrupted")
print(llna.AutomataFeatures("dtep").fit_transform(X).shape)
"""


def test_ctrl_c_interrupts_work_and_the_session_goes_on():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().splitlines() == ["interrupted", "interrupted", "(8, 840)"]


def test_the_command_dies_on_ctrl_c(command, tmp_path):
    (tmp_path / "loop.edges").write_text("0 1\n1 1\n1 2\n")
    os.mkfifo(pipe := tmp_path / "start.txt")
    process = subprocess.Popen(
        [command, "show", tmp_path / "loop.edges", "--init", pipe, "-o", tmp_path / "out.png"],
        stderr=subprocess.PIPE,
        # A job in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        # After this note it waits for the pipe.
        assert b"self-loop" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == (None, b"")
        assert process.returncode == -signal.SIGINT
    finally:
        process.kill()
