"""Each command on ten times the input, and how far a search could be split.

The critical path is the costliest chain of patterns from the root, which no number of threads can
shorten. The last two columns of its table are upper bounds on the gain from threads: for the search
alone, and with the start (reading and indexing) taken as serial, although much of it is parallel.
They leave out writing and memory bandwidth.
"""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from comparison import Bench, sentei
from measure import DATA, Words, inspect, median_seconds, print_header, print_row


def jobs(corpus: Path, copies: int, folder: Path) -> Iterator[tuple[str, Words]]:
    """Some use the files that the ones before them write."""
    patterns, model, index = (folder / name for name in ("patterns.tsv", "model.json", "a.idx"))
    queries = DATA / "labelled/trec-test.conllu"
    frequent = ("--label=lemma", "-m", 5 * copies)
    yield "mine trees", ["mine", "trees", corpus, *frequent, "-o", patterns]
    for kind in ("trees --embedded", "trees --unordered", "itemsets", "sequences", "graphs"):
        yield f"mine {kind}", ["mine", *kind.split(), corpus, *frequent, "-L3"]
    yield "mine --by g2 --to html", ["mine", "trees", corpus, "--by=g2", "--to=html"]
    yield "rules", ["rules", corpus, *frequent, "-L3"]
    for name in ("find", "features"):
        yield name, [name, "trees", corpus, "--label=lemma", "--patterns", patterns]
    yield "train", ["train", "trees", corpus, "--rounds=3", "-o", model]
    for name in ("predict", "evaluate"):
        yield name, [name, model, corpus]
    yield "show", ["show", model]
    yield "compare", ["compare", corpus, corpus]
    yield "grams", ["grams", corpus, "--measure=grams"]
    yield "index", ["index", corpus, "--hashes=100", "-o", index]
    yield "nearest", ["nearest", index, queries, "--hashes=100"]
    yield "join --groups", ["join", corpus, "--within=1", "--groups"]


def tenfold(bench: Bench) -> None:
    print_header("Ten times the input", "command", "s", "times as long", "peak MB", "times as much")
    text = (DATA / "labelled/trec-train.conllu").read_bytes()
    programs = []
    for copies in (1, 10):
        folder = bench.folder / f"times-{copies}"
        folder.mkdir()
        (corpus := folder / "corpus.conllu").write_bytes(text * copies)
        programs.append(
            {name: sentei(bench, words, 1) for name, words in jobs(corpus, copies, folder)}
        )
    for name in programs[0]:
        pair = [own[name] for own in programs]
        small_peak, peak = (inspect(program, bench.folder).megabytes for program in pair)
        small, large = median_seconds(pair, bench.folder, runs=3)
        print_row(
            f"`{name}`",
            f"{large:.2f}",
            f"{large / small:.1f}",
            f"{peak:.0f}",
            f"{peak / small_peak:.1f}",
        )


def critical_path(bench: Bench) -> None:
    columns = "workload", "start, ms", "search, ms", "critical path, ms", "search", "whole run"
    print_header("Critical path, and the most that threads could gain", *columns)
    for kind, file, support in [
        ("trees", "sexp/gum-upos.sexp", 5),
        ("trees", "sexp/sst.sexp", 20),
        ("embedded trees", "sexp/cslogs.sexp", 12),
        ("itemsets", "itemsets/T10I4D100K.dat", 2),
        ("sequences", "sequences/online-retail.spmf", 50),
        ("graphs", "graphs/Compound_422.gspan", 25),
    ]:
        words = [str(bench.sentei.with_name("critical_path")), kind, str(DATA / file), str(support)]
        runs = [subprocess.run(words, capture_output=True, check=True).stdout for _ in range(3)]
        start, work, path = map(min, zip(*(map(float, run.split()) for run in runs), strict=True))
        times = (f"{1000 * seconds:.0f}" for seconds in (start, work, path))
        gains = (f"{gain:.0f}×" for gain in (work / path, (start + work) / (start + path)))
        print_row(f"{kind}, {Path(file).stem} at {support}", *times, *gains)
