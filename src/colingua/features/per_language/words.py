"""A language's lexicon, expressions and tokenized texts, for LTQ and ESD."""

from pathlib import Path

import polars as pl

from colingua.corpora.dictionaries import read_dictionary, read_wordnet
from colingua.corpora.idioms import read_idioms
from colingua.corpora.parallel import read_side
from colingua.features.analyses import idiom_expressions
from colingua.features.expressions import extract_expressions
from colingua.features.induction import MAX_SENTENCES, induce_dictionary
from colingua.features.lexicon import PIVOT, build_lexicon
from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.texts import Tokens, read_tokens, sentences_of
from colingua.features.stored import save_lexicon, save_table
from colingua.text.tokens import tokenize


def prepare_words(
    files: LanguageFiles, language: str, english: Tokens | None, top: int, folder: Path
) -> None:
    tokens = read_tokens(files, language)
    dictionaries = _dictionaries(files, language) if language != PIVOT else []
    if not dictionaries and language != PIVOT and english:
        tokens, dictionaries = _induce_from_half(tokens, english, language)
    tokens.save(folder, language)
    save_lexicon(build_lexicon(dictionaries, language), folder / "lexicon.parquet")
    if files.corpus and files.second_corpus:
        first, second = (
            sentences_of(paths, files, language) for paths in (files.corpus, files.second_corpus)
        )
        save_table(
            extract_expressions(first, second, language, top=top),
            folder / "expressions.parquet",
            "expressions",
        )
    if files.idioms:
        idioms = idiom_expressions(
            read_idioms(files.folder / files.idioms, language, encoding=files.encoding), language
        )
        save_table(idioms.to_frame("words"), folder / "idioms.parquet", "expressions")
    for other, path in files.direct_dictionaries.items():
        direct = read_dictionary(files.folder / path, (language, other), encoding=files.encoding)
        save_table(direct, folder / "direct" / f"{other}.parquet", "dictionary")


def _dictionaries(files: LanguageFiles, language: str) -> list[pl.DataFrame]:
    found = [
        read_dictionary(path, (PIVOT, language), encoding=files.encoding)
        for path in files.at(files.dictionaries)
    ]
    if wordnet := files.wordnet:
        own, english = files.at([wordnet.own, wordnet.english])
        found.append(read_wordnet(own, english, language, encoding=files.encoding))
    if bitext := files.induce_from:
        sides = {
            code: tokenize(read_side(files.folder / path, code, files.encoding).head(MAX_SENTENCES), code)
            for code, path in [(PIVOT, bitext.english), (language, bitext.own)]
        }
        found.append(induce_dictionary(pl.DataFrame(sides)))
    return found


def _induce_from_half(tokens: Tokens, english: Tokens, language: str) -> tuple[Tokens, list[pl.DataFrame]]:
    """The first half of each text is spent on the dictionary: hits on the same lines would be circular."""
    halves, parallel = [], dict(tokens.parallel)
    for name in sorted(parallel.keys() & english.parallel.keys()):
        own, half = parallel[name], len(parallel[name]) // 2
        halves.append(pl.DataFrame({PIVOT: english.parallel[name].head(half), language: own.head(half)}))
        parallel[name] = pl.concat([own.head(half).list.head(0), own.slice(half)])
    return Tokens(tokens.sample, parallel), [induce_dictionary(pl.concat(halves))] if halves else []
