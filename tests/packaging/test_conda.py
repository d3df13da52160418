"""The packages of `make conda`, in the active environment."""

import subprocess
import sys
from pathlib import Path

import sentei

PREFIX = Path(sys.prefix)
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def test_the_command_is_the_program_itself_and_has_its_manual_and_completions():
    assert not (PREFIX / "bin/sentei").read_bytes().startswith(b"#!")
    assert sentei.__version__ in (PREFIX / "share/man/man1/sentei.1").read_text()
    for script in (
        "bash-completion/completions/sentei",
        "zsh/site-functions/_sentei",
        "fish/vendor_completions.d/sentei.fish",
    ):
        assert "--complete-words" in (PREFIX / "share" / script).read_text()


def test_another_project_builds_against_the_library(tmp_path):
    subprocess.run(["cmake", "-S", EXAMPLES, "-B", tmp_path], check=True)
    assert f"sentei_DIR:PATH={PREFIX}/" in (tmp_path / "CMakeCache.txt").read_text()
    subprocess.run(["cmake", "--build", tmp_path], check=True)
    garden = EXAMPLES / "garden.conllu"
    assert b"(VERB (>obj NOUN)" in subprocess.check_output([tmp_path / "tour", garden])
    assert b"(" in subprocess.check_output([tmp_path / "own_criterion", "trees", garden])
