"""Splitting prose into sentences and words.

The times are of whole runs of `find --count`. Japanese spends over half of its time in ICU, which
looks its words up in a dictionary.
"""

import re
import textwrap

from comparison import Bench
from measure import DATA, Program, Words, median_seconds, print_header, print_row


def english() -> str:
    gum = (DATA / "conllu/en_gum-train.conllu").read_text()
    sentences = re.findall(r"^# text = (.*)", gum, re.MULTILINE)
    paragraphs = (" ".join(sentences[at : at + 6]) for at in range(0, len(sentences), 6))
    return "".join(textwrap.fill(paragraph, 72) + "\n\n" for paragraph in paragraphs)


def japanese() -> str:
    lines = (DATA / "japanese/neko.cabocha").read_text().split("\n")
    words = (line.split("\t")[0] for line in lines if not line.startswith("* "))
    return "".join("\n" if word == "EOS" else word for word in words)


def tokenising(bench: Bench) -> None:
    print_header("Prose on one thread", "text", "MB", "s", "MB/s")
    path = bench.folder / "prose.txt"
    for name, text, copies in [("GUM", english(), 4), ("Neko", japanese(), 1)]:
        for times in (copies, 10 * copies):
            path.write_text(text * times)
            command: Words = [bench.sentei, "find", "sequences", "<.>", path, "--count", "-j1"]
            program = Program("sentei", command, lambda printed: int(printed.out))
            (time,) = median_seconds([program], bench.folder)
            size = path.stat().st_size / 1e6
            print_row(name, f"{size:.1f}", f"{time:.2f}", f"{size / time:.0f}")
