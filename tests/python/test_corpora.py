"""Each form of data in memory gives what the same data in a file gives."""

import networkx as nx
import nltk
import numpy as np
import pandas as pd
import pytest
import sentei
from scipy import sparse

BASKETS = [["a b", "c"], [], ["c", 'x"\n'], ["a b", "c"]]
ITEMSETS = {'{"a b"}': 2, "{c}": 3, r'{"x\"\n"}': 1, '{"a b" c}': 2, r'{c "x\"\n"}': 1}


def supports(kind, corpus, **options):
    table = sentei.mine(kind, corpus, **{"min_support": 1, **options})
    return dict(zip(table["pattern"], table["support"], strict=True))


def test_baskets_in_every_form():
    names = ["a b", "c", 'x"\n']
    one_hot = pd.DataFrame(
        [[name in basket for name in names] for basket in BASKETS], columns=names
    )
    long = pd.DataFrame(
        [(i, item) for i, one in enumerate(BASKETS) for item in one], columns=["id", "item"]
    )
    for corpus, options in [
        (BASKETS, {}),
        (map(set, BASKETS), {}),
        (pd.Series(BASKETS), {}),
        (one_hot, {}),
        (one_hot.astype(float), {}),
        (one_hot.astype(pd.SparseDtype(bool, False)), {}),
        (one_hot.to_numpy(), {"item_names": names}),
        (sparse.csr_matrix(one_hot.to_numpy() * 3), {"item_names": names}),
        (long.iloc[::-1], {"id_column": "id", "item_column": "item"}),
    ]:
        assert supports("itemsets", corpus, **options) == ITEMSETS
    assert sentei.find("itemsets", "{c}", BASKETS)["record"].tolist() == [1, 3, 4]


def test_sequences_of_words_numbers_and_events():
    assert supports("sequences", ["a b", "a  c b"], min_support=2, min_size=2) == {"<a b>": 2}
    assert supports("sequences", np.array([[4, 7]]), min_size=2) == {"<4 7>": 1}
    assert supports("sequences", [[{4, 7}, 9]], min_size=3) == {"<{4 7} 9>": 1}


@pytest.mark.parametrize(
    "kind, corpus, cause",
    [
        ("itemsets", [["a"], ["b", None]], "record 2"),
        ("itemsets", [["a"], [np.nan]], "record 2"),
        ("itemsets", [["a"], None], "record 2"),
        ("itemsets", pd.DataFrame({"id": [1, 2], "item": ["a", "b"]}), "id_column"),
        ("itemsets", {"a": 1}, "no corpus"),
        ("sequences", [{"a", "b"}], "no order"),
        ("trees", ["a plain sentence"], "parsed text"),
        ("trees", ["(a b)", " "], "record 2 is empty"),
        ("trees", ["(a b) (c d)"], "hold 2 records"),
        ("graphs", [nx.path_graph(2), nx.path_graph(2, nx.DiGraph)], "directed"),
        ("graphs", [nx.Graph([(1, 1)])], "loop"),
    ],
)
def test_doubtful_data_is_refused(kind, corpus, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        sentei.mine(kind, corpus)


def test_trees_as_strings_lists_and_nltk_trees(examples):
    texts = [f"({text}" for text in f"\n{(examples / 'garden.mrg').read_text()}".split("\n(")[1:]]
    options = {"min_support": 2, "strip_functions": True}
    expected = supports("trees", examples / "garden.mrg", **options)
    assert supports("trees", texts, **options) == expected
    assert supports("trees", [nltk.Tree.fromstring(text) for text in texts], **options) == expected
    odd = nltk.Tree("NP", [nltk.Tree("NNP", ["New York"]), "("])
    whole = {'(NP (NNP ("New York")) ("("))': 1}
    assert supports("trees", odd, maximal=True) == whole
    assert supports("trees", [["NP", ["NNP", "New York"], "("]], maximal=True) == whole
    assert supports("sequences", [odd], min_size=2) == {'<"New York" "(">': 1}


def test_spacy_docs_and_their_sentences(nlp):
    doc = nlp("She took  the train.\nHe took the bus.")
    pattern = "(take (<nsubj PRON))".replace("take", "lemma=take").replace("PRON", "upos=PRON")
    rows = sentei.find("trees", pattern, doc, label=["lemma", "upos"])
    assert rows["text"].tolist() == ["[[She]] [[took]] the train.", "[[He]] [[took]] the bus."]
    matrix = sentei.features("trees", [doc, nlp(""), doc], [pattern], label="lemma,upos")
    assert matrix.toarray().tolist() == [[1], [0], [1]]
    assert supports("sequences", [nlp(" ")]) == {}
    with pytest.raises(ValueError, match="parser"):
        sentei.mine("trees", [nlp.make_doc("Not parsed.")])


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
def test_networkx_graphs_equal_their_graphml(kind, tmp_path):
    graphs = [
        kind(nx.gnm_random_graph(5, 5, seed, directed=kind is not nx.Graph)) for seed in range(4)
    ]
    for number, graph in enumerate(graphs):
        nx.set_node_attributes(graph, {v: f"é {v % 2}" for v in graph}, "atom")
        nx.set_edge_attributes(graph, 1, "bond")
        nx.write_graphml(graph, tmp_path / f"{number}.graphml")
    assert supports("graphs", graphs) == supports("graphs", tmp_path) != {}


def test_a_contrast_with_data_or_classes_in_memory():
    against = sentei.mine("itemsets", [["a"], ["a"]], against=[["b"], ["b"]], top=2)
    listed = sentei.mine(
        "itemsets", [["a"], ["a"], ["b"], ["b"]], classes=[1, 1, 0, 0], by="g2", top=2
    )
    assert against["favours"].tolist() == ["input", "against"]
    assert listed["score"].tolist() == against["score"].tolist()


def test_a_table_of_ids_keeps_its_ids_and_their_classes():
    table = pd.DataFrame({"id": [500, 100], "item": ["beer", "milk"], "age": ["adult", "child"]})
    columns = {"id_column": "id", "item_column": "item"}
    assert sentei.find("itemsets", "{beer}", table, **columns)["id"].tolist() == [500]
    for classes in ("age", table.groupby("id")["age"].first()):
        found = sentei.mine("itemsets", table, classes=classes, by="chi2", top=2, **columns)
        assert found[["pattern", "favours"]].values.tolist() == [
            ["{beer}", "adult"],
            ["{milk}", "child"],
        ]
    with pytest.raises(sentei.Error, match="indexed by"):
        sentei.mine("itemsets", table, classes=["child", "adult"], by="chi2", **columns)
    with pytest.raises(TypeError, match="no corpus"):
        sentei.mine("itemsets", table.groupby("id")["item"])


def test_plain_strings_that_cannot_match_are_reported(garden):
    with pytest.warns(UserWarning, match="cannot occur"):
        sentei.features("trees", garden, ["(VERB)"])


def test_strings_of_several_lines_keep_them():
    graphs = sentei.mine(
        "graphs", ["t # 0\nv 0 a\nv 1 b\ne 0 1 x"] * 2, format="gspan", min_support=2
    )
    assert list(graphs["pattern"]) == ["(a (-- x b))"]
    sentence = "* 0 1D 0/0 0.0\n猫\t名詞\n* 1 -1D 0/0 0.0\n寝\t動詞"
    assert (
        sentei.count("trees", [sentence, sentence + "\nEOS\n"], format="cabocha", min_support=2)
        == 3
    )
    with pytest.raises(sentei.Error, match="2 items were given, but they hold 1"):
        sentei.mine("sequences", ["# a note", "1\ta\t_\t_\t_\t_\t0\troot\t_\t_"], min_support=1)
