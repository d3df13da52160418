"""What helps at the prompt: completion, the manual page and the messages for a slip."""

import os
import shutil
import subprocess

import pytest
from support import GARDEN, SENTEI, failure, run


@pytest.mark.parametrize(
    "words, expected",
    [
        (["su"], ["summary", "suggest"]),
        (["mine", ""], ["itemsets", "sequences", "trees", "graphs"]),
        (["mine", "-m", "5", "--closed", "t"], ["trees"]),
        (["mine", "trees", "--min-su"], ["--min-support"]),
        (["mine", "trees", "a", "--to", "j"], ["jsonl"]),
        (["mine", "trees", ""], []),
        (["mine", "trees", "-o", ""], []),
        (["nothing", ""], []),
        (["--ver"], ["--version"]),
        (["--completion", ""], ["bash", "fish", "zsh"]),
    ],
)
def test_bash_completes_commands_options_and_choices(words, expected):
    script = """eval "$("$0" --completion bash)"; COMP_WORDS=(sentei "$@"); COMP_CWORD=$#
        _sentei "$0"; echo "${COMPREPLY[@]}" """
    done = subprocess.run(["bash", "-c", script, SENTEI, *words], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (expected, "")


@pytest.mark.skipif(not shutil.which("fish"), reason="fish is not installed")
def test_fish_completes_choices_and_files(tmp_path):
    (tmp_path / "treebank.conllu").touch()
    script = "sentei --completion fish | source; complete -C 'sentei mine tr'"
    script += "; complete -C 'sentei mine trees tr'"
    env = os.environ | {"PATH": f"{SENTEI.parent}:{os.environ['PATH']}"}
    done = subprocess.run(["fish", "-c", script], capture_output=True, env=env, cwd=tmp_path)
    assert done.stdout.split() == [b"trees", b"treebank.conllu"]


def test_the_manual_page_has_every_option_and_is_valid_roff():
    page = subprocess.run(
        ["groff", "-man", "-k", "-ww", "-Tutf8", "-P-cbou", "-rLL=2000n"],
        input=run("--man").stdout,
        capture_output=True,
        encoding="utf-8",
    )
    assert page.stderr == ""
    for command in run("--complete-words", "").stdout.split():
        assert f"sentei {command} " in page.stdout
        for flag in run("--complete-words", command, "--").stdout.split()[1:]:
            assert flag in page.stdout


@pytest.mark.parametrize(
    "words, hint",
    [
        (["mien", "trees", GARDEN], "'mien' is no command; see"),
        (["sumary", "trees", GARDEN], "did you mean summary?"),
        (["mine", "trees", GARDEN, "--lable", "upos"], "did you mean --label?"),
        (["mine", "trees", GARDEN, "--min_support=2"], "did you mean --min-support?"),
        (["mine", GARDEN], "sentei mine KIND FILE..."),
    ],
)
def test_a_slip_gets_a_hint(words, hint):
    assert hint in failure(*words, status=2)
