"""Graphs and embedded trees, and classifiers of molecules."""

import subprocess

from comparison import Bench, Workload, compare, number_in
from measure import DATA, Program, print_header, print_row

ROWS = [("Chemical_340", 7), ("Compound_422", 25), ("NCI1-balanced", 180)]


def workload(bench: Bench, name: str, support: int) -> Workload:
    path = DATA / "graphs" / f"{name}.gspan"
    peers = []
    if gaston := bench.peer("gaston"):
        command = [gaston, support, path, "/dev/null"]
        peers.append(
            Program(
                "Gaston", command, number_in(r"(?s).*total: (\d+)"), counting_command=command[:-1]
            )
        )
    return Workload(f"{name} at {support}", ["mine", "graphs", path, "-m", support], peers)


def mining(bench: Bench) -> None:
    compare(bench, "Graphs", (workload(bench, *row) for row in ROWS))
    path = DATA / "brackets/cslogs.zaki"
    peers = []
    if treeminer := bench.peer("treeminer"):
        command = [treeminer, "-i", path, "-S", 12]
        count = number_in(r"SUM \d+ (\d+)")
        peers.append(Program("TreeMiner", [*command, "-o"], count, counting_command=command))
    arguments = ["mine", "trees", path, "-m", 12, "--embedded"]
    compare(bench, "Embedded trees", [Workload("cslogs at 12", arguments, peers)])


def molecules(bench: Bench) -> None:
    print_header("Molecules", "data", "majority class", "one edge", "up to 6 edges")
    for name in ("MUTAG", "NCI1-balanced"):
        labels = DATA / "graphs" / f"{name}.labels"
        command = [bench.sentei, "train", "graphs", labels.with_suffix(".gspan"), "--folds", "10"]
        done = subprocess.run(
            list(map(str, [*command, "--classes", labels])),
            capture_output=True,
            text=True,
            check=True,
        )
        metrics = dict(line.split("\t") for line in done.stdout.splitlines())
        classes = labels.read_text().split()
        majority = max(map(classes.count, set(classes))) / len(classes)
        shares = (majority, float(metrics["baseline_accuracy"]), float(metrics["accuracy"]))
        print_row(name, *(f"{100 * share:.1f}" for share in shares))
