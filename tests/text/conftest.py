from itertools import product

import pytest


def _sentence(subject, verb, noun):
    rows = [
        ("1", subject, "PRON", "_", "2", "nsubj", "_"),
        ("2", verb, "VERB", "_", "0", "root", "_"),
        ("3-4", "du", "_", "_", "_", "_", "_"),
        ("3", "de", "ADP", "_", "5", "case", "_"),
        ("4", "le", "DET", "_", "5", "det", "_"),
        ("5", noun, "NOUN", "_", "2", "obl", "_"),
        ("6", "d'", "ADP", "_", "7", "case", "SpaceAfter=No"),
        ("7", "Anne", "PROPN", "_", "5", "nmod", "SpaceAfter=No"),
        ("8", ".", "PUNCT", "_", "2", "punct", "_"),
    ]
    lines = [
        f"{i}\t{form}\t_\t{tag}\t{tag}\t{feats}\t{head}\t{rel}\t_\t{misc}\n"
        for i, form, tag, feats, head, rel, misc in rows
    ]
    return f"# text = {subject} {verb} du {noun} d'Anne.\n{''.join(lines)}\n"


@pytest.fixture(scope="session")
def treebank_file(tmp_path_factory):
    """Sixty model-written French sentences, each with a contraction and an elision."""
    words = product(
        ["Il", "Elle", "On"], ["parle", "rêve", "rit", "doute"], ["chat", "livre", "vélo", "jardin", "piano"]
    )
    path = tmp_path_factory.mktemp("treebank") / "fr.conllu"
    path.write_text("".join(_sentence(*choice) for choice in words), "utf-8")
    return path
