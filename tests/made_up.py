"""Made-up transfer scores."""

import numpy as np
import pandas as pd

LANGUAGES = ["ara", "ces", "deu", "eng", "fas", "fra", "hin", "jpn", "kor", "nld", "pol", "rus", "spa", "tur"]


def made_up_scores(sources=LANGUAGES, targets=LANGUAGES, seed=0, signal=0.0):
    """Noise, plus `signal` times the feature `fit`."""
    random = np.random.default_rng(seed)
    pairs = pd.DataFrame([(s, t) for t in targets for s in sources if s != t], columns=["source", "target"])
    fit = random.uniform(-1, 1, len(pairs)).round(4)
    return pairs.assign(score=(50 + signal * fit + random.normal(0, 3, len(pairs))).round(4), fit=fit)
