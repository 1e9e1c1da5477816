"""Files for made-up languages: one stream of word numbers, spelt differently in each.

How far a language is `free` sets both how often its parallel text departs from the word-for-word
translation and how far its emotion words lie from English's. `drops` is the share of pronouns it omits.
"""

from itertools import product

import numpy as np
from scipy.stats import ortho_group

from colingua.features.emotions import CONCEPTS

WORDS, PRONOUNS, VERBS, DIMENSIONS = 600, range(5), range(5, 40), 16
TRAITS = {"eng": (0, 0), "deu": (0.05, 0), "fra": (0.3, 0), "spa": (0.6, 0.5), "nld": (0.1, 0)}
_SYLLABLES = ["".join(letters) for letters in product("bdfgklmnprt", "aiou", "bdfgklmnprt", "bkp")]


def write_language(root, code):
    """Write its files into root/code, and return its block of the plan."""
    (folder := root / code).mkdir(parents=True)
    free, drops = TRAITS[code]
    random = np.random.default_rng(list(code.encode()))
    words = _spelling(code)

    def own(sentences, loose=0.0):
        return [
            [
                n if random.random() >= loose else int(random.integers(40, WORDS))
                for n in sentence
                if n not in PRONOUNS or random.random() >= drops
            ]
            for sentence in sentences
        ]

    def write(name, lines):
        (folder / name).write_text("".join(f"{line}\n" for line in lines))
        return name

    def text(sentences):
        return [" ".join(words[n] for n in sentence) for sentence in sentences]

    def tree(sentence):
        tags = ("PRON" if n in PRONOUNS else "VERB" if n in VERBS else "NOUN" for n in sentence)
        rows = (
            f"{i}\t{words[n]}\t_\t{tag}\t_\t_\t{i - 1}\tdep\t_\t_\n"
            for i, (n, tag) in enumerate(zip(sentence, tags, strict=True), 1)
        )
        return f"# text = {text([sentence])[0]}\n{''.join(rows)}"

    vectors = np.random.default_rng(0).normal(size=(WORDS, DIMENSIONS))
    vectors[-len(CONCEPTS) :] += 2 * free * random.normal(size=(len(CONCEPTS), DIMENSIONS))
    vectors = vectors @ ortho_group.rvs(DIMENSIONS, random_state=random)
    block = {
        "folder": code,
        "corpus": write("news.txt", text(own(_sentences(1, 600)))),
        "second_corpus": write("talks.txt", text(own(_sentences(2, 600)))),
        "parallel": {"talks": write("parallel.txt", text(own(_sentences(3, 800), free)))},
        "treebank": write("trees.conllu", map(tree, own(_sentences(4, 200)))),
        "vectors": write(
            "words.vec",
            (f"{word} {' '.join(f'{x:.4f}' for x in row)}" for word, row in zip(words, vectors, strict=True)),
        ),
    }
    if code != "eng":
        block["dictionaries"] = write(
            "dictionary.txt", map(" ".join, zip(_spelling("eng"), words, strict=True))
        )
    return block


def _spelling(code):
    if code == "eng":
        return [*(f"z{syllable}" for syllable in _SYLLABLES[: WORDS - len(CONCEPTS)]), *CONCEPTS]
    return [code[0] + syllable for syllable in _SYLLABLES[:WORDS]]


def _sentences(seed, count):
    """A pronoun, a verb, one of 50 fixed phrases and four nouns: ptr and vtr are both 1/8."""
    random = np.random.default_rng(seed)
    phrases = 40 + 2 * random.integers(50, size=count)
    return [
        [
            int(random.choice(PRONOUNS)),
            int(random.choice(VERBS)),
            first,
            first + 1,
            *random.integers(140, WORDS, 4).tolist(),
        ]
        for first in phrases.tolist()
    ]
