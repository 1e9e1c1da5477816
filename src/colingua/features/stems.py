"""Keys under which a dictionary's citation forms meet the inflected words of running text."""

import polars as pl

from colingua.errors import needs_extra
from colingua.languages.codes import macrolanguage_of, name_of
from colingua.text.normalize import convention_of
from colingua.text.tokens import tokenize

MAX_PHRASE = 3  # tokens of text that one translation may span
STEM_LETTERS = 5  # Snowball leaves many endings on in Turkish, Tamil and Slavic, and lacks most languages

# An analyser cuts these languages, and may cut an entry otherwise than a sentence, so keys hold no spaces.
# The value is what a citation form ends in and running text need not: する, 하다, 的 and the like.
_CITATION_ENDINGS = {
    "jpn": r" (?:する|な|の|に|だ)$",
    "kor": r"(?: (?:하|되|적|스럽|이))?(?: (?:다|의|한|은|는|인|게|히))+$",
    "zho": r" [的地]$",
}
_OKURIGANA = r"(\p{Han})\p{Hiragana}+$"
_SNOWBALL_NAMES = {"ell": "greek", "hrv": "serbian", "bos": "serbian", "hbs": "serbian"}


def stem(words: pl.Series, language: str) -> pl.Series:
    """The stem of each normalised token: Snowball's where it has the language, cut to STEM_LETTERS."""
    if language == "jpn":
        return words.str.replace(_OKURIGANA, "$1")
    if convention_of(language) == "ara":
        words = words.str.replace("ه$", "ة")  # normalisation merges them, and Snowball needs the feminine
    with needs_extra("text"):
        import Stemmer

    names = (name_of(code).lower() for code in (language, macrolanguage_of(language)) if code)
    name = next((name for name in names if name in Stemmer.algorithms()), _SNOWBALL_NAMES.get(language))
    if name and (distinct := words.drop_nulls().unique().to_list()):
        stems = Stemmer.Stemmer(name, 0).stemWords(distinct)
        words = words.replace_strict(distinct, [new or old for old, new in zip(distinct, stems, strict=True)])
    # Dictionaries are joined on English stems, where a cut would merge unrelated entries.
    return words if language == "eng" else words.str.slice(0, STEM_LETTERS)


def entry_keys(entries: pl.Series, language: str) -> pl.Series:
    """One key for each dictionary entry, which may be a phrase."""
    phrases = tokenize(entries, language).list.join(" ")
    if ending := _CITATION_ENDINGS.get(convention_of(language)):
        phrases = phrases.str.replace(ending, "")
    tokens = phrases.str.split(" ").to_frame("key").with_row_index().explode("key")
    stemmed = tokens.with_columns(stem(tokens["key"], language))
    return stemmed.group_by("index", maintain_order=True).agg("key")["key"].list.join(_joiner(language))


def phrase_keys(sentences: pl.Series, language: str) -> pl.DataFrame:
    """`sentence` (its row) and `key`, for every run of up to MAX_PHRASE tokens."""
    tokens = token_table(sentences)
    tokens = tokens.select("sentence", key=stem(tokens["word"], language))
    runs = (
        tokens.select(
            "sentence",
            key=pl.concat_str([pl.col("key").shift(-i) for i in range(size)], separator=_joiner(language)),
            whole=pl.col("sentence") == pl.col("sentence").shift(1 - size),
        ).filter("whole")
        for size in range(1, MAX_PHRASE + 1)
    )
    return pl.concat(runs).drop("whole")


def token_table(sentences: pl.Series) -> pl.DataFrame:
    """`sentence` (its row) and `word`, for every token in order."""
    return sentences.to_frame("word").with_row_index("sentence").explode("word").drop_nulls()


def _joiner(language: str) -> str:
    return "" if convention_of(language) in _CITATION_ENDINGS else " "
