"""Runs the manual's commands, and checks that what it names and links to exists.

tests/python/test_manual.py runs its Python. test_library.py and test_own_criterion.py check that
its C++ is quoted from programs that they run.
"""

import os
import re
import shlex
import subprocess

import pytest
from explorer import serving
from support import EXAMPLES, ROOT, SENTEI, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These show how to install Sentei and start a cluster, which takes more than a shell.
SETTING_UP = {"install.md", "spark.md"}
PUBLIC_CORPORA = {
    "en_gum-train.conllu": "conllu",
    "en_ewt-ud-dev.conllu": "conllu",
    "trec-train.conllu": "labelled",
    "trec-test.conllu": "labelled",
    "neko.cabocha": "japanese",
}
# The environment of the Python tests has spaCy.
PYTHON_BIN = SENTEI.parents[1] / "python" / "bin"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return [code for kind, code in FENCE.findall(page.read_text()) if kind == language]


def prose(page):
    return FENCE.sub("", page.read_text())


def shell_lines(page):
    return [line for code in blocks(page, "sh") for line in code.splitlines()]


@each([page for page in PAGES if blocks(page, "console")])
def test_examples_show_what_the_commands_print(page, tmp_path, request):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    environment = {**os.environ, "PATH": f"{SENTEI.parent}:{PYTHON_BIN}:{os.environ['PATH']}"}
    session = "".join(blocks(page, "console"))
    for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        for name, folder in PUBLIC_CORPORA.items():
            if name in line and not (tmp_path / name).exists():
                shared = request.getfixturevalue("shared")
                (tmp_path / name).symlink_to(shared / "data" / folder / name)
        if "sentei parse" in line and not PYTHON_BIN.exists():
            pytest.skip("the rest needs spaCy, from `make environment`")
        done = subprocess.run(
            line, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{line}: {done.stderr}"
        assert done.stdout.split() == shown.split(), line


def test_the_explorer_starts_as_shown_and_the_short_cuts_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    recipes = re.findall(r"^\t\$\(BUILD\)/bin/(sentei .*)", (ROOT / "Makefile").read_text(), re.M)
    shown = [line for page in PAGES for line in shell_lines(page)]
    explorers = [line for line in shown if line.startswith("sentei explore")]
    assert recipes and explorers
    for line in {*recipes, *explorers}:
        _, job, *words = shlex.split(line, comments=True)
        if job == "explore":
            with serving(*words) as server:
                assert server.request().status == 200, line
        else:
            assert run(job, *words).stdout, line


@each([page for page in PAGES if page.name not in SETTING_UP])
def test_no_code_escapes_the_tests(page):
    languages = {"console", "sh", "python", "text", "mermaid"}
    if page.name in ("cpp.md", "own-criterion.md"):
        languages |= {"cpp", "cmake"}
    assert {kind for kind, _ in FENCE.findall(page.read_text())} <= languages
    assert re.findall(r"\n\n {4}\S.*", prose(page)) == [], "an indented block is never run"
    assert all(code.startswith("$ ") for code in blocks(page, "console"))
    tested = r"(make( test)?|export PATH=\S+|sentei explore .*?)( +#.*)?"
    assert [line for line in shell_lines(page) if not re.fullmatch(tested, line)] == []
    # test_installation.py builds this project.
    project = (EXAMPLES / "CMakeLists.txt").read_text().splitlines()
    assert {line for code in blocks(page, "cmake") for line in code.splitlines()} <= {*project}


@each([page for page in PAGES if page.name not in SETTING_UP | {"options.md"}])
def test_the_options_and_targets_that_the_prose_names_exist(page):
    spans = re.findall(r"`([^`]+)`", prose(page))
    known = run("--reference").stdout + run("--help").stdout
    flag = re.compile(r"(?<![\w-])--[a-z][a-z-]+")
    named = {name for span in spans if "cmake" not in span for name in flag.findall(span)}
    assert named - {*flag.findall(known)} == set()
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {span.split()[1] for span in spans if span.startswith("make ")} <= {*targets}


def anchors(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each([*PAGES, ROOT / "CHANGELOG.md", EXAMPLES / "README.md"])
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page)):
        path = page.parent / (target or page.name)
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_readme_lists_every_page_and_every_example_is_credited():
    readme, credits = prose(ROOT / "README.md"), prose(EXAMPLES / "README.md")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []
    names = {path.name for path in EXAMPLES.iterdir() if path.is_file()} - {"README.md"}
    assert [name for name in names if f"`{name}`" not in credits] == []


def test_the_architecture_names_only_files_and_folders_that_exist():
    text = (ROOT / "docs/architecture.md").read_text()
    paths = re.findall(r"`((?:lib|miners|learners|summaries|apps|tests)/[\w/.]+)`", text)
    assert len(paths) > 30
    assert [path for path in paths if not (ROOT / path).exists()] == []
    rooms = [f"{top}/{room.name}" for top in ("lib", "apps") for room in (ROOT / top).iterdir()]
    assert [room for room in rooms if (ROOT / room).is_dir() and room not in paths] == []
