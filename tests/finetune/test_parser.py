import io
import itertools

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from made_up_tasks import treebank
from udtools import udeval

from colingua.corpora.conllu import UPOS
from colingua.corpora.trees import read_trees
from colingua.finetune.engine import Run
from colingua.finetune.hardware import Hardware
from colingua.finetune.parser import Parser
from colingua.finetune.parser_settings import ParserSettings, ParserTraining
from colingua.finetune.spanning_tree import best_tree
from colingua.metrics.attachment import Tree, attachment_counts, las

CPU = Hardware(torch.device("cpu"), torch.float32)
SMALL = ParserSettings(width=32, layers=2)
# Model-written, with a multiword token, an empty node and subtypes.
FRENCH = """\
1 Anne _ PROPN _ _ 2 nsubj _ _
2 va _ VERB _ _ 0 root _ _
3-4 au _ _ _ _ _ _ _ _
3 à _ ADP _ _ 5 case _ _
4 le _ DET _ _ 5 det _ _
5 port _ NOUN _ _ 2 obl:arg _ _
6 et _ CCONJ _ _ 7 cc _ _
7 Paul _ PROPN _ _ 2 conj _ _
7.1 va _ VERB _ _ _ _ _ _
8 aussi _ ADV _ _ 7 orphan _ _
9 . _ PUNCT _ _ 2 punct _ _

""".replace(" ", "\t")


def read(path):
    sentences = [sentence.words for sentence in read_trees(path)]
    trees = [Tree([word.head for word in words], [word.relation for word in words]) for words in sentences]
    return [[word.upos for word in words] for words in sentences], trees


def is_tree(heads):
    """`heads[0]` belongs to the root."""
    above = list(range(len(heads)))
    for _ in heads:
        above = [heads[place] if place else 0 for place in above]
    return not any(above) and list(heads[1:]).count(0) == 1


@given(st.integers(1, 5), st.integers(0, 10**6), st.sampled_from([0, 3]))
def test_decoding_finds_the_best_of_all_single_rooted_trees(words, seed, root_bonus):
    scores = np.random.default_rng(seed).normal(size=(words + 1, words + 1))
    scores[:, 0] += root_bonus
    scores[range(1, words + 1), range(1, words + 1)] = -np.inf
    trees = filter(is_tree, ((0, *heads) for heads in itertools.product(range(words + 1), repeat=words)))
    assert tuple(best_tree(scores)) == max(trees, key=lambda heads: scores[range(words + 1), heads].sum())


def official_las(gold_text, trees):
    arcs = (arc for tree in trees for arc in zip(*tree, strict=True))
    rows = [line.split("\t") for line in gold_text.splitlines()]
    for row in rows:
        if row[0].isdecimal():
            row[6:8] = map(str, next(arcs))
    system = "".join("\t".join(row) + "\n" for row in rows)
    loaded = (udeval.load_conllu(io.StringIO(text), "text", {}) for text in (gold_text, system))
    return 100 * udeval.evaluate(*loaded)["LAS"].f1


def test_las_equals_the_official_scorer(tmp_path):
    (path := tmp_path / "gold.conllu").write_text(FRENCH)
    _, gold = read(path)
    # A wrong subtype doesn't count. A wrong label, and the full stop's wrong head, do.
    found = [
        Tree(
            [2, 0, 5, 5, 2, 7, 2, 7, 7],
            ["nsubj:pass", "root", "case", "det", "obl", "cc", "conj", "advmod", "punct"],
        )
    ]
    assert las(attachment_counts(gold, found).sum(0)) == pytest.approx(700 / 9)
    assert official_las(FRENCH, found) == pytest.approx(700 / 9)


def test_las_equals_the_official_scorer_on_a_real_treebank(mirror):
    (path,) = mirror.glob("UniversalDependencies/UD_Czech-FicTree/*/*-test.conllu")
    tags, gold = read(path)
    parser = Parser(SMALL, [name for tree in gold for name in tree.relations], CPU)
    parser.fit(
        tags[:300], gold[:300], (tags[:9], gold[:9]), Run(ParserTraining(epochs=3, learning_rate=0.01), CPU)
    )
    found = parser.parse(tags)
    ours = las(attachment_counts(gold, found).sum(0))
    assert ours > 30
    assert ours == pytest.approx(official_las(path.read_text(), found))


@pytest.mark.parametrize("directed", [False, True])
def test_it_learns_a_grammar_and_is_the_same_once_stored(tmp_path, directed):
    (path := tmp_path / "bank.conllu").write_text(treebank(200))
    tags, trees = read(path)
    parser = Parser(SMALL.model_copy(update={"directed": directed}), ["amod", "nsubj", "obj"], CPU)
    parser.fit(
        tags[:150],
        trees[:150],
        (tags[:20], trees[:20]),
        Run(ParserTraining(epochs=15, learning_rate=0.01), CPU),
    )
    parsed = parser.parse(tags[150:])
    assert las(attachment_counts(trees[150:], parsed).sum(0)) > 95
    parser.save(tmp_path / "model")
    assert Parser.load(tmp_path / "model", CPU).parse(tags[150:]) == parsed


def test_an_untrained_parser_gives_trees_that_padding_does_not_change():
    random = np.random.default_rng(0)
    tags = [list(random.choice(sorted(UPOS), length)) for length in (1, 2, 7, 30, 12)]
    parser = Parser(SMALL, ["obj", "det"], Hardware(CPU.device, torch.float64))
    together = parser.parse(tags)
    assert together == [parser.parse([sentence])[0] for sentence in tags]
    for heads, relations in together:
        assert is_tree([0, *heads])
        assert [head == 0 for head in heads] == [name == "root" for name in relations]
