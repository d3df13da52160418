import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

pytest.register_assert_rewrite("spark_tables")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def examples():
    return ROOT / "docs" / "examples"


@pytest.fixture(scope="session")
def garden(examples):
    return examples / "garden.conllu"


@pytest.fixture(scope="session")
def command():
    """Runs the command that came with the package, and returns its rows."""

    def run(*arguments):
        words = [sys.executable, "-m", "sentei", *map(str, arguments), "--quiet"]
        # Only JSON Lines has every digit of a score.
        words += [] if "-o" in words else ["--to=jsonl"]
        text = subprocess.run(words, capture_output=True, text=True, check=True).stdout
        return list(map(json.loads, text.splitlines()))

    return run


@pytest.fixture(scope="session")
def nlp():
    import spacy

    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="session", autouse=True)
def quick_java():
    """Short runs end before Java's optimising compiler pays off."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        yield


# The Spark tests share the rest.


@pytest.fixture(scope="session")
def spark():
    from sentei.spark._session import session

    own = session()
    own.conf.set("spark.sql.shuffle.partitions", 2)
    yield own
    own.stop()


@pytest.fixture(scope="session")
def sentences():
    """Documents of CoNLL-U, in which the later ones have other words and longer sentences."""
    generator = random.Random(1)
    made = []
    for number in range(300):
        genre = ("news", "blog")[number // 70 % 2]
        lines = ["# newdoc", f"# meta::genre = {genre}"] if number % 7 == 0 else []
        lines.append(f"# sent_id = s{number + 1}")
        for word in range(1, generator.randint(2, 5 + number // 100) + 1):
            form = generator.choice("aabbc" if number < 200 else "abcdé") + genre[: word == 3]
            head, relation = generator.randint(word > 1, word - 1), generator.choice(["obj", "det"])
            lines.append(
                f"{word}\t{form}\t{form}\t{form[0].upper()}\t_\t_\t{head}\t{relation}\t_\t_"
            )
        made.append("\n".join(lines) + "\n\n")
    return made


@pytest.fixture(scope="session")
def corpus(sentences, tmp_path_factory):
    path = tmp_path_factory.mktemp("spark") / "corpus.conllu"
    path.write_text("".join(sentences))
    return path


@pytest.fixture(scope="session")
def skewed(spark, sentences):
    """Of five partitions, one has nearly all, one has a single row, and two are empty."""
    rows = [(number, text, "xy"[number % 3 == 0]) for number, text in enumerate(sentences, 1)]
    partitions = [[], rows[:1], rows[1:280], [], rows[280:]]
    rdd = spark.sparkContext.parallelize(partitions, len(partitions)).flatMap(list)
    return spark.createDataFrame(rdd, "number int, text string, side string").cache()
