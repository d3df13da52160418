import pytest
from support import EXAMPLES, GARDEN, conllu, failure, run, supports, table

SENTENCE = (
    "1\tÉlan\télan\tNOUN\tNN\tCase=Nom|Number=Sing\t2\tnsubj\t_\t_\n"
    "2\tgrows\tgrow\tVERB\tVBZ\t_\t0\troot\t_\t_\n"
)
CABOCHA = (
    "* 0 1D 0/1 0.5\n枝\t名詞,一般,*,*,*,*,枝,エダ,エダ\nを\t助詞,格助詞,一般,*,*,*,を,ヲ,ヲ\n"
    "* 1 -1D 0/1 0.0\n切っ\t動詞,自立,*,*,五段,連用,切る,キッ,キッ\n"
    "た\t助動詞,*,*,*,特殊,基本形,た,タ,タ\nEOS\nEOS\n"
)
KNP = (
    "# S-ID:k-1\n* 1D\n+ 1D\n枝 えだ 枝 名詞 6 普通名詞 1 * 0 * 0\n"
    "を を を 助詞 9 格助詞 1 * 0 * 0\n* -1D\n+ -1D\n"
    "切っ きっ 切る 動詞 2 * 0 子音動詞 10 タ形 10\nた た た 助動詞 5 * 0 * 0 * 0\nEOS\n"
)


def whole_tree(path, *options):
    return max(supports("trees", path, "-m", 1, *options), key=lambda text: text.count("("))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "(grows (<nsubj Élan))"),
        ("--label lower --edges side", "(grows (< élan))"),
        ("--label lemma --edges deprel", "(grow (nsubj élan))"),
        ("--label xpos --edges none", "(VBZ (NN))"),
        ("--label deprel --edges none", "(root (nsubj))"),
        ("--label feats.Number", "(_ (<nsubj Sing))"),
        ("--label upos+lemma", "(VERB+grow (<nsubj NOUN+élan))"),
    ],
)
def test_conllu_labels_and_edges(write, options, expected):
    assert whole_tree(write("s.txt", SENTENCE), *options.split()) == expected


def test_layers_mix_words_and_categories():
    found = supports("trees", GARDEN, "-m", 3, "--label", "lemma,upos")
    assert found["(lemma=take (>obj lemma=care (<amod upos=ADJ)))"] == 3


def test_conll_x_and_declared_columns(write):
    short = "1\ta\t_\t_\t_\t_\t2\tdet\n2\tb\t_\t_\t_\t_\t0\troot\n"
    assert whole_tree(write("x.txt", short)) == "(b (<det a))"
    plus = write("p.conllup", "# global.columns = ID HEAD NE FORM\n1\t2\tO\ta\n2\t0\tO\tb\n")
    assert whole_tree(plus, "--edges", "side") == "(b (< a))"
    assert "p.conllup:1: global.columns has no DEPREL" in failure("mine", "trees", plus)


@pytest.mark.parametrize("text", [CABOCHA, KNP], ids=["cabocha", "knp"])
def test_japanese_units(write, text):
    path = write("ja.parsed", text)
    assert whole_tree(path) == "(切った (枝を))"
    assert whole_tree(path, "--label", "lemma", "--edges", "both") == "(切る (<D 枝))"
    assert whole_tree(path, "--unit", "morpheme") == "(た (切っ (を (枝))))"


def test_strip_functions_drops_traces_and_the_parents_they_empty():
    options = ("trees", EXAMPLES / "garden.mrg", "-m", 1, "-L", 2)
    assert supports(*options)["(S (NP-SBJ))"] == 2
    found = supports(*options, "--strip-functions")
    assert not [pattern for pattern in found if "-" in pattern or "*" in pattern]
    assert (found["(S (NP))"], found["(VP (NP))"]) == (2, 2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{a b{}{c\\}}}\n", '("a b" ("") ("c}"))'),
        ("7 7 5 1 2 -1 3 -1\n", "(1 (2) (3))"),
        ("(NN tea\u00a0pot)\n", '(NN ("tea\u00a0pot"))'),
        ("(a b\u2028c)\n", '(a ("b\\u2028c"))'),
    ],
)
def test_the_first_line_tells_the_format(write, text, expected):
    assert whole_tree(write("trees.bracket", text)) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.conllu", conllu(("a", 0)) + conllu(("b", 9)), ":3: record 2: the head of 'b' is 9"),
        (
            "a.conllu",
            conllu(("a", "_"), comments=["sent_id = x"]),
            ":2: record 1 ('x'): 'a' has no",
        ),
        ("a.conllu", SENTENCE + SENTENCE, ":3: record 1: expected word 3, got 1; a blank line"),
        ("a.conllu", SENTENCE.replace("\t", " "), ":1: record 1: expected 10 columns"),
        ("a.mrg", "(a)\n(b\n  (c)))\n", ":3: record 2: a ')' closes no tree"),
        ("a.mrg", "(a (SYM ())\n", ":1: record 1: a '(' has no label"),
        ("a.mrg", "Corpus title\n(a)\n", ":1: record 1: expected '(' to open a tree"),
        ("a.cabocha", CABOCHA.replace("1D", "5D", 1), ":1: record 1: the head is bunsetsu 5"),
        ("a.cabocha", CABOCHA.replace("EOS\n", ""), ":6: record 1: the last sentence has no EOS"),
        ("a.knp", KNP.replace("* -1D", "* 0D"), ":2: record 1 ('k-1'): the heads form a cycle"),
        ("a.braces", "{a}\n{a{b}\n", ":2: record 2: this tree lacks a '}'"),
        ("a.zaki", "1 1 4 5 6 -1\n", ":1: record 1 ('1'): the length is given as 4"),
        ("a.zaki", "1 1 3 5 -1 6\n", ":1: record 1 ('1'): a -1 climbs above the root"),
        ("a.txt", "\nplain words here\n", ":2: cannot tell the format"),
    ],
)
def test_bad_input_is_named_by_file_line_record_and_cause(write, name, text, expected):
    assert name + expected in failure("mine", "trees", write(name, text), "-m", 1)


@pytest.mark.parametrize("option", ["--label=lemma", "--edges=side", "--unit=morpheme"])
def test_an_option_that_the_format_cannot_honour_is_refused(option):
    message = failure("mine", "trees", EXAMPLES / "garden.mrg", option, status=2)
    assert option.split("=")[0] in message and "read as brackets" in message


def test_a_historical_penn_id_is_no_word():
    rows = table("mine", "trees", "-", "-m1", "--columns=ids", stdin="( (S a) (ID CM,1.2))")
    assert {row["pattern"]: row["ids"] for row in rows} == dict.fromkeys(
        ["(S)", "(a)", "(S (a))"], "CM,1.2"
    )


def test_a_field_that_no_word_has_is_pointed_out():
    assert "no word has a feats.case" in run("mine", "trees", GARDEN, "--label=feats.case").stderr
