"""Each sort of model and pattern on Spark, against the same call on one machine."""

import random

import numpy as np
import pandas as pd
import pytest
import sentei
import sentei.spark
from rdkit import Chem
from spark_tables import assert_same, frame_of

pytestmark = pytest.mark.filterwarnings("ignore:.*no rule fired")

ODD = [
    "(laughs) LOVELY,sturdy!",
    "",
    "<b>It broke.</b> Awful…",
    "丈夫で素敵です。",
    'a "tab"\tand\na line',
]


@pytest.fixture(scope="module")
def reviews():
    """Raw text whose words show only once it is split, with marks from 0 to 2."""
    generator = random.Random(3)
    words = [
        ["Awful!", "broke,", "(flimsy)"],
        ["Fine.", "so-so", "普通です"],
        ["LOVELY,", "丈夫で"],
    ]
    marks = [number % 3 for number in range(90)]
    texts = [
        " ".join(generator.sample([*words[mark], "the", "spade", "is", "it's"], 4))
        for mark in marks
    ]
    return pd.DataFrame({"review": texts, "mark": marks})


@pytest.fixture(scope="module")
def texts(reviews):
    return [*ODD, *reviews["review"][:20]]


def cells(frame, name):
    return [row[name] for row in frame.collect()]


def vectors(frame):
    return [row.features.toArray().tolist() for row in frame.collect()]


def test_a_model_of_a_table_reads_its_file_prose_and_a_column(
    spark, reviews, texts, command, tmp_path
):
    reviews.to_csv(table := tmp_path / "reviews.csv", index=False)
    (lines := tmp_path / "lines.txt").write_text("\n".join(reviews["review"]))
    model = tmp_path / "model.json"
    command("train", "text", table, "--text-column=review", "--class-column=mark", "-o", model)
    columns = "id,text,probabilities"
    found = sentei.spark.predict(model, [table, lines], partitions=3, columns=columns)
    assert [row.asDict() for row in found.collect()] == command(
        "predict", model, table, lines, "--columns", columns
    )

    estimator = sentei.PatternBoostClassifier.load(model)
    assert {"n-grams", "characters", "openings"} <= set(estimator.rules()["kind"])
    found = sentei.spark.predict(model, frame_of(spark, texts, 2), columns="probabilities")
    assert [list(row[-3:]) for row in found.collect()] == estimator.predict_proba(texts).tolist()


def test_an_estimator_brings_its_threshold(spark, reviews, texts):
    # In byte order these classes are the other way round.
    classes = np.where(reviews["mark"] == 2, 10, 9)
    estimator = sentei.PatternBoostClassifier().fit(reviews["review"], classes)
    usual = estimator.predict(texts).tolist()
    expected = estimator.set_params(threshold=0.05).predict(texts).tolist()
    found = sentei.spark.predict(estimator, frame_of(spark, texts, 1))
    assert list(map(int, cells(found, "class"))) == expected != usual


def test_labels_and_numbers_are_predicted(spark, reviews, texts):
    frame = frame_of(spark, texts, 1)
    labels = [[{"bad"}, set(), {"Good", "good"}][mark] for mark in reviews["mark"]]
    estimator = sentei.PatternBoostClassifier().fit(reviews["review"], labels)
    rows = sentei.spark.predict(estimator, frame, columns="probabilities").collect()
    assert [row["class"] for row in rows] == [
        ",".join(own) or "_" for own in estimator.predict(texts)
    ]
    assert [list(row[-3:]) for row in rows] == estimator.predict_proba(texts).tolist()

    regressor = sentei.PatternBoostRegressor().fit(reviews["review"], reviews["mark"])
    found = sentei.spark.predict(regressor, frame)
    assert cells(found, "value") == regressor.predict(texts).tolist()


def test_a_vectorizer_and_the_rules_of_a_model_serve_as_patterns(spark, reviews, texts, corpus):
    vectorizer = sentei.PatternVectorizer("sequences", label="lower", max_gap=0).fit(
        reviews["review"]
    )
    found = sentei.spark.features("sequences", frame_of(spark, texts, 1), vectorizer.patterns_)
    assert vectors(found) == vectorizer.transform(texts).toarray().tolist()

    model = sentei.PatternBoostClassifier(max_rules=20, options={"class_key": "meta::genre"})
    rules = model.fit(corpus).rules()
    expected = sentei.features("trees", corpus, rules)
    assert expected.sum() > 0
    found = sentei.spark.features("trees", corpus, rules, partitions=2)
    assert vectors(found) == expected.toarray().tolist()


def test_the_patterns_of_a_text_column_have_a_column_split_into_words(spark, reviews, texts):
    patterns = sentei.mine("sequences", reviews, text_column="review", min_support=9, max_size=2)
    expected = sentei.features("sequences", pd.DataFrame({"review": texts, "n": 1}), patterns)
    assert "<LOVELY>" in set(patterns["pattern"])
    found = sentei.spark.features("sequences", frame_of(spark, texts, 2), patterns)
    assert vectors(found) == expected.toarray().tolist()


def test_a_first_look_at_a_column_of_sentences_is_that_at_their_list(spark):
    texts = ["we dig , we sow .", "we dig .", "they sow , we dig !"] * 3
    found = sentei.spark.mine("sequences", frame_of(spark, texts, 2))
    assert_same(found, sentei.mine("sequences", texts))


def test_molecules_come_from_a_saved_corpus(spark, tmp_path):
    smiles = ["CCO", "CCCO", "OCCO", "CC(=O)[O-]", "CCN", "CCCN", "NCCN", "C[NH3+]"]
    molecules = list(map(Chem.MolFromSmiles, smiles))
    keys = {"vertex_key": ["element", "charge"]}
    sentei.Corpus(molecules, **keys).save(saved := tmp_path / "molecules.sentei")
    model = sentei.PatternBoostClassifier("graphs", options=keys).fit(molecules, list("oooonnnn"))
    found = sentei.spark.predict(model, saved, partitions=2, columns="probabilities")
    assert [list(row[-2:]) for row in found.collect()] == model.predict_proba(molecules).tolist()

    for patterns, options in [(model.rules(), {}), ([Chem.MolFromSmiles("CO")], keys)]:
        expected = sentei.features("graphs", molecules, patterns, **options)
        assert expected.sum() > 0
        found = sentei.spark.features("graphs", saved, patterns, partitions=1, **options)
        assert vectors(found) == expected.toarray().tolist()
    with pytest.raises(sentei.UsageError, match="^column 'text': these strings look like SMILES"):
        sentei.spark.predict(model, frame_of(spark, smiles, 1))
