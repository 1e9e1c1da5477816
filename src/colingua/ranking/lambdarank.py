"""LightGBM's LambdaRank, the ranker of Lin et al. (2019) and Sun et al. (2021)."""

import lightgbm
import pandas as pd

from colingua.ranking.lambdarank_settings import LambdaRankSettings
from colingua.ranking.scorers import Trees

_GRADES = 31  # LightGBM's gain table ends here; candidates further down all get 0


class TrainingSet:
    """Rows grouped by target, and graded by the number of candidates minus the rank."""

    def __init__(self, pairs: pd.DataFrame, features: list[str]) -> None:
        pairs = pairs.sort_values(["target", "source"])
        scores = pairs.groupby("target")["score"]
        grades = scores.transform("size").clip(upper=_GRADES) - scores.rank(method="min", ascending=False)
        self.features = features
        # Without the pre-filter, the same bins serve every setting of a sweep.
        self._dataset = lightgbm.Dataset(
            pairs[features].to_numpy(float),
            label=grades.clip(lower=0).to_numpy(),
            group=scores.size().to_numpy(),
            params={"feature_pre_filter": False, "verbosity": -1},
        )

    def fit(self, settings: LambdaRankSettings, seed: int) -> Trees:
        parameters = {
            "objective": "lambdarank",
            "num_leaves": settings.leaves,
            "learning_rate": settings.learning_rate,
            "min_data_in_leaf": settings.min_rows_per_leaf,
            "feature_fraction": settings.feature_share,
            "lambda_l2": settings.l2,
            "metric": "None",
            "seed": seed,
            "deterministic": True,
            "force_col_wise": True,
            "num_threads": 1,  # folds run side by side, which is faster than threads within a tree
            "verbosity": -1,
        }
        booster = lightgbm.train(parameters, self._dataset, settings.trees, keep_training_booster=True)
        return Trees(features=self.features, lightgbm_text=booster.model_to_string())
