"""Usage: run.py SENTEI [TOPIC...]. Measures the figures of docs/performance.md, and more.

All topics together take about an hour. The file of each topic tells its method.

The corpora are looked for in a folder `shared` beside the checkout, and so is the yardstick, a
plain, tuned FREQT for one thread. Other peers are taken from the folder that SENTEI_PEERS names,
and the last line says which were absent:

    freqt, cmtreeminer      Kudo's FREQT 0.22; Chi's CMTreeMiner
    fpgrowth, eclat         Borgelt's 6.18 and 5.21
    lcm, lcm_seq            Uno's LCM 5.3 and LCMseq
    spade                   Zaki's SPADE, with makebin, getconf and exttpose beside it
    gaston, treeminer       Nijssen's Gaston; Zaki's TreeMiner
    spmf.jar                SPMF 2.66
    tjoin                   `tjoin FILE K` prints the number of pairs that T-Join, of Salzburg's
                            tree-similarity, finds
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import classifiers
import clicks
import graphs
import itemsets
import queries
import raw_text
import saved
import scaling
import sequences
import similarity
import summarizing
import survey
import trees
from comparison import Bench
from measure import SHARED

TOPICS: dict[str, Callable[[Bench], None]] = {
    "trees": trees.mining,
    "growth": trees.scaling,
    "text": raw_text.tokenising,
    "saved": saved.corpus,
    "queries": queries.requests,
    "explorer": clicks.latency,
    "criteria": trees.criteria,
    "summaries": summarizing.speed,
    "options": trees.options,
    "survey": survey.options,
    "itemsets": itemsets.mining,
    "sequences": sequences.mining,
    "graphs": graphs.mining,
    "molecules": graphs.molecules,
    "training": classifiers.speed,
    "accuracy": classifiers.accuracy,
    "baselines": lambda bench: bench.in_python("text_accuracy.py", bench.sentei, "accuracy"),
    "rare": lambda bench: bench.in_python("text_accuracy.py", bench.sentei, "rare"),
    "fitting": lambda bench: bench.in_python("text_accuracy.py", bench.sentei, "speed"),
    "paper": similarity.paper,
    "joins": similarity.exact,
    "sentences": similarity.sentences,
    "million": similarity.million,
    "tenfold": scaling.tenfold,
    "span": scaling.critical_path,
    "python": lambda bench: bench.in_python("dataframes.py"),
    "rules": lambda bench: bench.in_python("rules.py"),
    "spark": lambda bench: bench.in_python("on_spark.py"),
}


def main() -> None:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= TOPICS.keys():
        raise SystemExit(f"{__doc__}\nTopics: {', '.join(TOPICS)}")
    if not SHARED.is_dir():
        raise SystemExit(f"The benchmark needs its corpora in {SHARED}; see docs/performance.md.")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        for topic in sys.argv[2:] or TOPICS:
            TOPICS[topic](bench)
    if bench.absent:
        print(f"\nNot found in SENTEI_PEERS: {', '.join(sorted(bench.absent))}")


if __name__ == "__main__":
    main()
