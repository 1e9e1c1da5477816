"""Wikipedia size, which stands for a language's share of mBERT's pretraining text."""

import pandas as pd

from colingua.errors import needs_extra
from colingua.features.pairs import index_languages
from colingua.features.size import size_features
from colingua.languages.codes import macrolanguage_of


def wikipedia_features(pairs: pd.DataFrame) -> pd.DataFrame:
    with needs_extra("pipeline"):
        from qq import Database

    articles = {
        languoid.iso_639_3: languoid.wikipedia.article_count
        for languoid in Database.load().all_languoids
        if languoid.iso_639_3 and languoid.wikipedia and languoid.wikipedia.article_count
    }
    languages, _, _ = index_languages(pairs)
    sizes = {code: articles.get(code) or articles.get(macrolanguage_of(code) or "") for code in languages}
    return size_features(pairs, {code: size for code, size in sizes.items() if size}, "wikipedia")
