"""Chinese: jieba's ICTCLAS tags as universal tags."""

from collections.abc import Iterator
from pathlib import Path

from colingua.text import analyzers
from colingua.text.tagging.morphemes import by_member, tag_with
from colingua.text.tagging.tagger import Tag

# A tag that is not listed falls under its first letter.
_TAGS = by_member(
    {
        "ADJ": "a b z",
        "ADP": "p f",
        "ADV": "d ad vd",
        "AUX": "ul uz ug",  # the aspect markers 了, 着 and 过
        "CCONJ": "c",
        "INTJ": "e o",
        "NOUN": "n an vn q s t j l g r",
        "NUM": "m",
        "PART": "u y k h",
        "PROPN": "nr nrt nrfg ns nt nz",
        "VERB": "v i",
        "X": "eng",
    }
)
# Closed classes that UD draws more tightly. jieba's r also covers nouns such as 本国 "this country".
_WORDS = by_member(
    {
        "ADV": "如何 怎么 怎样 为什么 为何 如此 这么 那么",
        "AUX": "是 会 能 能够 可 可以 可能 要 应 应该 应当 必须 愿意 敢 被 不会 不能",
        "NOUN": "年 月 日 岁 号 点",
        "DET": "每 各 该 某 本 另 这些 那些 这个 那个 这种 那种 其他 其它 任何 所有 每个 各种 有些",
        "PRON": "我 你 您 他 她 它 牠 祂 咱 俺 我们 你们 他们 她们 它们 牠们 咱们 自己 自身 "
        "本人 本身 大家 别人 他人 彼此 对方 其 之 此 这 那 哪 谁 什么 啥 何 "
        "这里 那里 哪里 这儿 那儿 哪儿 这样 那样 这是 那是",
        "SCONJ": "但 但是 而 如果 虽然 因为 所以 因此 尽管 然而 即使 不过",
    }
)


def load(language: str, folder: Path | None) -> Tag:
    return tag_with(_analyze, language)


def _analyze(text: str) -> Iterator[tuple[str, str]]:
    words = [tuple(pair) for pair in analyzers.jieba_tagger().cut(text)]
    for (word, tag), (_, following) in zip(words, [*words[1:], ("", "")], strict=False):
        if word in ("这", "那", "哪") and following[:1] in ("m", "q", "n"):
            yield word, "DET"
        else:
            # jieba gives x to words that are not in its dictionary.
            yield word, _WORDS.get(word) or _TAGS.get(tag) or _TAGS.get(tag[:1], "NOUN")
