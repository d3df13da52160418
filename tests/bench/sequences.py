"""Sequence mining beside Zaki's SPADE, Uno's LCMseq and SPMF."""

import subprocess
from pathlib import Path

from comparison import Bench, Workload, compare, number_in
from itemsets import lcm_count
from measure import DATA, Program, Words

ROWS = [("SIGN", 50), ("LEVIATHAN", 100), ("BMS1", 36), ("BIKE", 4), ("online-retail", 50)]
CLOSED_ROWS = [("SIGN", 100, "CloFast"), ("BMS1", 40, "BIDE+")]

Sequences = list[list[list[int]]]


def read(path: Path) -> Sequences:
    """With the items numbered densely from 0, as the peers need."""
    numbers: dict[str, int] = {}
    return [
        [
            sorted({numbers.setdefault(item, len(numbers)) for item in event.split()})
            for event in line.split(" -1")[:-1]
        ]
        for line in path.read_text().splitlines()
    ]


def spade(bench: Bench, name: str, sequences: Sequences, support: int) -> list[Program]:
    """Its three preparing steps are not timed."""
    tools = [bench.peer(tool) for tool in ("spade", "makebin", "getconf", "exttpose")]
    if not all(tools):
        return []
    with open(bench.folder / f"{name}.txt", "w") as file:
        for number, events in enumerate(sequences, 1):
            for time, items in enumerate(events, 1):
                print(number, time, len(items), *items, file=file)
    steps: list[Words] = [
        [tools[1], f"{name}.txt", f"{name}.data"],
        [tools[2], "-i", name, "-o", name],
        [tools[3], "-i", name, "-o", name, "-x", "-l", "-s", 0],
    ]
    for step in steps:
        subprocess.run(list(map(str, step)), cwd=bench.folder, capture_output=True, check=True)
    command = [tools[0], "-i", name, "-v", support, "-e", 1, "-r", "-o"]
    return [Program("SPADE", command, lambda out: out.lines - 1)]


def lcm_seq(bench: Bench, name: str, sequences: Sequences, support: int) -> list[Program]:
    binary = bench.peer("lcm_seq")
    if not binary or any(len(items) > 1 for events in sequences for items in events):
        return []
    path = bench.folder / f"{name}.seq"
    path.write_text("".join(" ".join(str(e[0]) for e in events) + "\n" for events in sequences))
    return [Program("LCMseq", [binary, "Cf", path, support, "/dev/null"], lcm_count)]


def all_patterns(bench: Bench, name: str, support: int) -> Workload:
    path = DATA / "sequences" / f"{name}.spmf"
    sequences = read(path)
    peers = spade(bench, name, sequences, support) + lcm_seq(bench, name, sequences, support)
    return Workload(f"{name} at {support}", ["mine", "sequences", path, "-m", support], peers)


def closed_patterns(bench: Bench, name: str, support: int, algorithm: str) -> Workload:
    path = DATA / "sequences" / f"{name}.spmf"
    peers = []
    if jar := bench.peer("spmf.jar"):
        share = f"{100 * (support - 0.5) / len(read(path)):.6f}%"
        command = ["java", "-jar", jar, "run", algorithm, path, "/dev/null", share]
        label = "Pattern count" if algorithm == "BIDE+" else "closed Patterns found"
        peers.append(Program(algorithm, command, number_in(label + r" : (\d+)")))
    arguments = ["mine", "sequences", path, "-m", support, "--closed"]
    return Workload(f"{name} at {support}", arguments, peers)


def mining(bench: Bench) -> None:
    compare(bench, "Sequences", (all_patterns(bench, *row) for row in ROWS))
    compare(bench, "Closed sequences", (closed_patterns(bench, *row) for row in CLOSED_ROWS))
