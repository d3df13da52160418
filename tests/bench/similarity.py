"""Otaka and Koga's experiment, exact joins beside T-Join, and an index of a million trees.

The experiment gives Pearson's r over a tree's 100 variants, averaged over the trees and the seeds,
and redraws docs/similarity.svg. Both sketches of spaced pairs take 400 bytes, and the one-bit
sketch was chosen on 20 other RNA trees.

T-Join must be given the trees sorted by size to find them all. It runs with its fastest verifier,
which still loses a few pairs.

The million trees are GUM's sentences with 1 to 3 words changed. Each query is one of them, of 3
words or more, with one more word changed. The time of a query includes its share of opening the
index and of building the filter for the queries that are answered exactly.
"""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from statistics import correlation, mean

from classifiers import call
from comparison import Bench, Workload, compare, sentei
from measure import DATA, ROOT, Program, inspect, median_seconds, print_header, print_row

RNA = DATA / "rna"
SEEDS = 10
MEASURES = {
    "grams": ("--measure=grams", "-0.643"),
    "pairs": ("--measure=pairs", "-0.934"),
    "grams as sets, 100 hashes": ("--measure=grams --set --hashes=100", "-0.543"),
    "pairs, two-smallest sketch, 100 hashes": ("--hashes=100 --sketch=two-smallest", "-0.861"),
    "spaced pairs, 100 hashes": ("--measure=spaced-pairs --hashes=100", ""),
    "spaced pairs, one-bit sketch of 100 values": (
        "--measure=spaced-pairs --hashes=100 --sketch=one-bit",
        "",
    ),
}


@dataclass(eq=False)
class Node:
    label: str
    children: list["Node"]

    def __str__(self) -> str:
        return "{" + self.label + "".join(map(str, self.children)) + "}"

    def nodes(self) -> list["Node"]:
        found = [self]
        for node in found:
            found.extend(node.children)
        return found

    def links(self) -> list[tuple["Node", int]]:
        """Each node but the root, as its parent and its place there."""
        return [(node, i) for node in self.nodes() for i in range(len(node.children))]


def parse(text: str) -> Node:
    path = [Node("", [])]
    for token in re.findall(r"\{[^{}]*|\}", text):
        if token == "}":
            path.pop()
        else:
            path[-1].children.append(node := Node(token[1:], []))
            path.append(node)
    return path[0].children[0]


def move(tree: Node, dice: random.Random) -> None:
    parent, place = dice.choice(tree.links())
    subtree = parent.children.pop(place)
    target = dice.choice(tree.nodes())
    target.children.insert(dice.randint(0, len(target.children)), subtree)


def edit(tree: Node, dice: random.Random) -> None:
    """Renames, deletes or inserts one node."""
    parent, place = dice.choice(tree.links())
    node, label = parent.children[place], dice.choice(tree.nodes()).label
    renamed, inserted = Node(label, node.children), Node(label, [node])
    parent.children[place : place + 1] = dice.choice([[renamed], node.children, [inserted]])


def experiment(
    bench: Bench, change: Callable[[Node, random.Random], None], seed: int
) -> dict[str, list[float]]:
    """Each measure for 10 chains of 10 changes to each of 11 trees, in that order."""
    dice = random.Random(seed)
    originals = (RNA / "paper11.bracket").read_text().split()
    variants = []
    for original in originals:
        for _ in range(10):
            tree = parse(original)
            for _ in range(10):
                change(tree, dice)
                variants.append(f"{tree}\n")
    left, right = bench.folder / "left", bench.folder / "right"
    left.write_text("".join(f"{original}\n" * 100 for original in originals))
    right.write_text("".join(variants))
    scores = {}
    for name, (options, _) in {**MEASURES, "edit": ("--measure=edit", "")}.items():
        rows = call(bench.sentei, "compare", left, right, f"--seed={seed}", *options.split())[0]
        scores[name] = [float(row.split("\t")[2]) for row in rows.splitlines()[1:]]
    return scores


def draw(runs: dict[str, dict[str, list[float]]]) -> None:
    """The first tree's variants in the first run."""
    parts = ['<rect width="680" height="300" fill="white"/>']
    for panel, (title, scores) in enumerate(runs.items()):
        left, distances = 50 + 330 * panel, scores["edit"][:100]
        labels = [(130, 18, title), (130, 290, "edit distance"), (-14, 34, "1"), (-14, 254, "0")]
        labels += [(0, 268, "0"), (260, 268, f"{max(distances):.0f}")]
        parts.append(f'<path d="M{left} 30v220h260" fill="none" stroke="#555"/>')
        parts += [f'<text x="{left + x}" y="{y}">{text}</text>' for x, y, text in labels]
        for row, (name, colour) in enumerate({"grams": "#d95f02", "pairs": "#1f6fb2"}.items()):
            parts.append(
                f'<g fill="{colour}"><text x="{left + 35}" y="{222 + 17 * row}">{name}</text>'
            )
            for distance, score in zip(distances, scores[name], strict=False):
                x, y = left + 260 * distance / max(distances), 250 - 220 * score
                parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="2.5" opacity=".7"/>')
            parts.append("</g>")
    style = 'font-family="sans-serif" font-size="13" text-anchor="middle"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="300" {style}>'
    (ROOT / "docs/similarity.svg").write_text(svg + "".join(parts) + "</svg>\n")


def paper(bench: Bench) -> None:
    changes = {"subtrees moved": move, "nodes edited": edit}
    runs = {
        title: [experiment(bench, change, seed) for seed in range(1, SEEDS + 1)]
        for title, change in changes.items()
    }
    print_header("Correlation with edit distance", "measure", "paper, subtrees moved", *changes)
    for name, (_, published) in MEASURES.items():
        means = [
            mean(
                correlation(scores[name][start : start + 100], scores["edit"][start : start + 100])
                for scores in seeds
                for start in range(0, 1100, 100)
            )
            for seeds in runs.values()
        ]
        print_row(name, published, *(f"{value:.3f}" for value in means))
    draw({title: seeds[0] for title, seeds in runs.items()})


def speed_up(
    bench: Bench, search: list[object], queries: int, corpus: list[str], measure: str
) -> str:
    """A scan is `compare` on a sample of random pairs, less reading, scaled up to the corpus."""
    dice = random.Random(1)
    sample = min(len(corpus) // 4, 100_000)
    sides = [bench.folder / "left", bench.folder / "right"]
    for path in sides:
        path.write_text("\n".join(dice.sample(corpus, sample)))
    scan = sentei(bench, ["compare", *sides, "--measure", measure], 1)
    reading = sentei(bench, ["compare", *sides, "--measure", measure, "-M", 10**6], 1)
    ours, whole, read = median_seconds([sentei(bench, search, 1), scan, reading], bench.folder, 1)
    one_query, one_scan = ours / queries, (whole - read) * len(corpus) / sample
    return (
        f"{1000 * one_query:.1f} ms a query against {one_scan:.1f} s, {one_scan / one_query:.0f}×"
    )


def exact(bench: Bench) -> None:
    path = RNA / "rna2566.bracket"
    binary = bench.peer("tjoin")
    workloads = []
    for distance in (10, 20):
        peers = [Program("T-Join", [binary, path, distance], lambda out: int(out.out))]
        arguments = ["join", path, "--measure=edit", "--within", distance]
        # T-Join's fastest verifier loses a few pairs.
        workloads.append(Workload(f"within {distance}", arguments, peers * bool(binary), (), 0.03))
    compare(bench, "Edit distance joins", workloads)

    corpus = path.read_text().split()
    queries = bench.folder / "queries"
    queries.write_text("\n".join(corpus[::50]))
    search: list[object] = ["nearest", path, queries, "--measure=edit"]
    print(f"\nExact top 10: {speed_up(bench, search, len(corpus[::50]), corpus, 'edit')}.")


def sentences(bench: Bench) -> None:
    """All pairs of 1,000 sentences, and the recall of sketches for sentences of another corpus."""
    corpus, queries = bench.folder / "corpus.conllu", bench.folder / "queries.conllu"
    # A smaller corpus would be searched exactly.
    labelled = ("polarity", "subj", "trec-train")
    files = [
        DATA / "conllu/en_gum-train.conllu",
        *(DATA / f"labelled/{n}.conllu" for n in labelled),
    ]
    corpus.write_text("".join(path.read_text() for path in files))
    unseen = (DATA / "conllu/en_ewt-ud-dev.conllu").read_text().split("\n\n")
    queries.write_text("\n\n".join(unseen[:1000]) + "\n\n")
    pairs = sentei(bench, ["join", queries, "--all", "--measure=edit"], 1)
    print(f"\nAll pairs of 1,000 sentences: {median_seconds([pairs], bench.folder, 1)[0]:.2f} s.")

    queries.write_text("\n\n".join(unseen[4:1000:5]) + "\n\n")
    print_header("Unseen queries", "measure", "label", "true top 10 found")
    for measure in ("grams", "pairs", "edit"):
        for label in ("form", "upos"):
            search = ["nearest", corpus, queries, "--measure", measure, "--label", label]
            exact, hashed = (
                {tuple(row.split("\t")[::2]) for row in text.splitlines()[1:]}
                for text, *_ in (
                    call(bench.sentei, *search, *more) for more in ([], ["--hashes=100"])
                )
            )
            print_row(measure, label, f"{len(exact & hashed) / len(exact):.1%}")


def million(bench: Bench) -> None:
    dice = random.Random(1)
    text = (DATA / "sexp/gum-lemma.sexp").read_text().translate(str.maketrans("(){}", "{}[]"))
    sentences = text.replace("\\", "/").splitlines()
    words = re.findall(r"\{([^{}]*)", text)

    def renamed(tree: str, times: int) -> str:
        parts = re.split(r"(?<=\{)([^{}]*)", tree)
        for _ in range(times):
            parts[dice.randrange(1, len(parts), 2)] = dice.choice(words)
        return "".join(parts)

    corpus = [renamed(sentences[i % len(sentences)], 1 + i % 3) for i in range(1_000_000)]
    sources = dice.sample([i for i, tree in enumerate(corpus) if tree.count("{") >= 3], 2000)
    trees, queries, index = (bench.folder / name for name in ("trees", "queries", "index"))
    trees.write_text("\n".join(corpus))
    queries.write_text("\n".join(renamed(corpus[source], 1) for source in sources))

    building = sentei(bench, ["index", trees, "--hashes=100", "-o", index], 2)
    peak = inspect(building, bench.folder).megabytes
    print_header("A million trees", "measure", "source in the top 10", "one thread")
    for measure in ("grams", "pairs", "edit"):
        search: list[object] = ["nearest", index, queries, "--hashes=100", "--measure", measure]
        rows = [row.split("\t") for row in call(bench.sentei, *search)[0].splitlines()[1:]]
        found = sum(int(row[2]) - 1 == sources[int(row[0]) - 1] for row in rows) / len(sources)
        print_row(measure, f"{found:.1%}", speed_up(bench, search, len(sources), corpus, measure))
    print(f"\nBuilding the index of {index.stat().st_size / 1e6:.0f} MB takes {peak:.0f} MB.")
