"""Korean: the Sejong tags of mecab-ko as universal tags, one for each morpheme."""

from collections.abc import Iterator
from pathlib import Path

from colingua.text import analyzers
from colingua.text.tagging.morphemes import by_member, tag_with
from colingua.text.tagging.tagger import Tag

_TAGS = by_member(
    {
        "ADJ": "VA VCN",
        "ADP": "JKS JKC JKG JKO JKB JKV JKQ JX",
        "ADV": "MAG",
        "AUX": "VX VCP XSV XSA",
        "CCONJ": "MAJ JC",
        "DET": "MM",
        "INTJ": "IC",
        "NOUN": "NNG NNB NNBC XR SH UNKNOWN",
        "NUM": "NR SN",
        "PART": "EP EF EC ETN ETM XPN XSN",
        "PRON": "NP",
        "PROPN": "NNP",
        "VERB": "VV",
    }
)
# In 공부하다 the noun is the verb and 하 its auxiliary, so that the predicate counts once, as in Japanese.
_BEFORE_SUFFIX = {"XSV": "VERB", "XSA": "ADJ"}
_REFLEXIVES = {"자신": "PRON", "자기": "PRON"}  # nouns to mecab-ko, pronouns in UD


def load(language: str, folder: Path | None) -> Tag:
    return tag_with(_analyze, language)


def _analyze(text: str) -> Iterator[tuple[str, str]]:
    rows = [row.partition("\t") for row in analyzers.mecab().parse(text).split("\n") if "\t" in row]
    # A contraction such as 난 (NP+JX) goes by its first morpheme.
    tags = [features.partition(",")[0].partition("+")[0] for _, _, features in rows]
    for (word, _, _), tag, following in zip(rows, tags, [*tags[1:], ""], strict=False):
        yield word, _BEFORE_SUFFIX.get(following) or _REFLEXIVES.get(word) or _TAGS.get(tag, "X")
