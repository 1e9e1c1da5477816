"""Japanese: UniDic's tags as universal tags, for short unit words as in UD Japanese GSD."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from colingua.text import analyzers
from colingua.text.tagging.morphemes import by_member, tag_with
from colingua.text.tagging.tagger import Tag

# By the second level of the tag where that is listed, or else by the first.
_TAGS = by_member(
    {
        "ADJ": "形容詞 形状詞 連体詞 形状詞的",
        "ADP": "助詞",
        "ADV": "副詞",
        "AUX": "助動詞 助動詞語幹 形容詞的",
        "CCONJ": "接続詞",
        "INTJ": "感動詞",
        "NOUN": "名詞 接頭辞 接尾辞 記号",
        "NUM": "数詞",
        "PART": "終助詞",
        "PRON": "代名詞",
        "PROPN": "固有名詞",
        "SCONJ": "接続助詞 準体助詞",
        "VERB": "動詞",
    }
)
_DETERMINERS = {"此の", "其の", "彼の", "何の", "或る", "我が", "あらゆる"}
_LIGHT_VERBS = {"為る", "出来る", "致す", "為さる"}


def load(language: str, folder: Path | None) -> Tag:
    return tag_with(_analyze, language)


def _analyze(text: str) -> Iterator[tuple[str, str]]:
    words = [(node.surface, node.feature) for node in analyzers.fugashi()(text)]
    features = [None, *(feature for _, feature in words), None]
    for i, (surface, feature) in enumerate(words):
        yield surface, _universal(features[i], feature, features[i + 2])


def _universal(previous: Any, word: Any, following: Any) -> str:
    # In 勉強する the noun is the verb, and する its auxiliary.
    if _is_verbal_noun(word, following):
        return "VERB"
    if _is_verbal_noun(previous, word):
        return "AUX"
    if word.pos1 == "連体詞" and word.lemma in _DETERMINERS:
        return "DET"
    if word.pos3 == "形状詞可能" and following and following.pos1 == "助動詞":
        return "ADJ"
    return _TAGS.get(word.pos2) or _TAGS.get(word.pos1, "X")


def _is_verbal_noun(word: Any, following: Any) -> bool:
    return bool(word and following) and word.pos3.startswith("サ変") and following.lemma in _LIGHT_VERBS
