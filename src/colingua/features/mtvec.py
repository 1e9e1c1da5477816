"""MTVEC: the target's learned vector minus the source's."""

import pandas as pd

from colingua.features.pairs import index_languages
from colingua.languages import mtvec


def mtvec_features(pairs: pd.DataFrame) -> pd.DataFrame:
    languages, sources, targets = index_languages(pairs)
    vectors = mtvec.vectors(languages)
    names = [f"mtvec_{dimension:03}" for dimension in range(mtvec.DIMENSIONS)]
    return pd.DataFrame(vectors[targets] - vectors[sources], columns=names, index=pairs.index)
