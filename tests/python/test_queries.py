"""Requests, concordances and sketches as DataFrames."""

import pytest
import sentei

OBJECTS = "pattern { V [lemma=take]; V -[obj]-> O }"


def test_a_request_on_text_and_on_a_held_corpus(garden):
    frame = sentei.query(OBJECTS, garden, context=1, columns=["O.lemma", "meta.sent_id"])
    assert frame["meta.sent_id"].equals(frame["id"])
    held = sentei.Corpus(garden)
    assert sentei.count_matches(OBJECTS, held) == len(frame) > 3
    groups = sentei.query(OBJECTS, held, group_by="O.lemma")
    assert dict(zip(groups["O.lemma"], groups["count"], strict=True)) == dict(
        frame["O.lemma"].value_counts()
    )
    with pytest.raises(sentei.UsageError, match="column 11"):
        sentei.query("pattern { ? }", held)


def test_a_mined_pattern_brings_its_labels(garden):
    best = sentei.mine("trees", garden, label="upos").iloc[0]
    assert sentei.query(best["pattern"], garden)["record"].nunique() == best["support"]
    assert set(best["pattern"].find(columns="meta.genre")["meta.genre"]) == {"advice", "diary"}


def test_the_sentences_that_match_are_a_corpus(garden, tmp_path):
    sentei.query_to_file(OBJECTS, garden, tmp_path / "take.conllu")
    again = sentei.query(OBJECTS, tmp_path / "take.conllu", columns="meta.genre")
    first = sentei.query(OBJECTS, garden, columns="meta.genre")
    assert again.drop(columns="record").equals(first.drop(columns="record"))


def test_a_sketch_is_a_table_and_a_picture(garden):
    groups = {"told": "advice", "done": "*"}
    sketch = sentei.sketch("take", garden, class_key="meta::genre", class_group=groups, min_count=1)
    care = sketch.table.set_index("collocate").loc["care"]
    assert (care["relation"], care["count_told"], care["count_done"]) == ("obj", 2, 1)
    assert "<bdi>care</bdi>" in sketch.html and "&lt;bdi&gt;care" in sketch._repr_html_()


def test_studies_take_their_options_as_keywords(garden):
    options = {"label": "upos", "class_key": "meta::genre", "columns": "effects", "top": 5}
    frame = sentei.mine("trees", garden, complete=True, extends="(NOUN (<det DET))", **options)
    assert len(frame) > 0 and all("(<det DET)" in pattern for pattern in frame["pattern"])
    assert (frame["log-ratio-low"] < frame["log-ratio"]).all()


def test_strings_and_arrays_are_searched_from_their_first_word(tmp_path):
    texts = ["we dig and we sow", "", "so we dig"]
    (path := tmp_path / "list.json").write_text(
        '[\n["we", "dig", "and", "we"],\n[],\n["so", "we"]]'
    )
    for source in (texts, [text.split() for text in texts], path):
        found = sentei.query("<we>", source)
        assert list(zip(found["record"], found["words"], strict=True)) == [
            (1, [1]),
            (1, [4]),
            (3, [2]),
        ]
