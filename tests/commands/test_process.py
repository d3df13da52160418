"""Output files, signals, pipes and terminals."""

import os
import pty
import signal
import subprocess
import time

import pytest
from support import GARDEN, command, failure, run


@pytest.fixture
def endless(write):
    """Arguments for a search of 2^60 patterns."""
    tree = "(r" + "".join(f"(c{i})" for i in range(60)) + ")\n"
    return ("mine", "trees", write("endless.mrg", tree), "-m", 1)


def test_an_output_file_replaces_the_old_one_and_keeps_its_mode(write):
    path = write("out.tsv", "old")
    path.chmod(0o600)
    assert run("mine", "trees", GARDEN, "-o", path).stdout == ""
    assert path.read_text() == run("mine", "trees", GARDEN).stdout
    assert path.stat().st_mode & 0o777 == 0o600


def test_bad_input_leaves_the_old_output(write):
    path = write("out/old.tsv", "old")
    failure("mine", "trees", GARDEN, write("bad.mrg", "(a"), "-o", path)
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("old.tsv", "old")]


def test_an_input_is_never_overwritten(write):
    path = write("trees.mrg", "(a)\n")
    assert "would replace" in failure("mine", "trees", path, "-o", path, status=2)
    assert path.read_text() == "(a)\n"


def test_a_full_disk_is_an_error():
    assert "No space left" in failure("mine", "trees", GARDEN, "-o", "/dev/full")


def test_a_closed_pipe_ends_the_search_quietly(endless):
    with subprocess.Popen(command(*endless), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job:
        assert job.stdout.readline() == b"support\tsize\tpattern\n"
        job.stdout.close()
        assert (job.wait(60), job.stderr.read()) == (0, b"")


def test_ctrl_c_leaves_no_output_file(endless, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    with subprocess.Popen(
        command(*endless, "--count", "-o", folder / "count"),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as job:
        while not any(folder.iterdir()) and job.poll() is None:
            time.sleep(0.01)
        job.send_signal(signal.SIGINT)
        assert job.wait(60) == -signal.SIGINT
    assert not any(folder.iterdir())


def test_a_terminal_gets_a_progress_bar(endless):
    ours, theirs = pty.openpty()
    with subprocess.Popen(command(*endless, "--count"), stderr=theirs) as job:
        os.close(theirs)
        shown = b""
        while b"patterns visited" not in shown:
            shown += os.read(ours, 100)
        job.terminate()
    assert b"\r\x1b[K[" in shown


def test_the_output_extension_picks_the_format(tmp_path):
    run("mine", "trees", GARDEN, "-o", tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text().startswith('{"support":')
    assert "compress" in failure("mine", "trees", GARDEN, "-o", tmp_path / "out.gz", status=2)
