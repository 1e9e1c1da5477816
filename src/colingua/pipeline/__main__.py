"""`python -m colingua.pipeline STAGE [ARGUMENT …]` runs one stage in the current experiment's folder."""

import os
import sys
from importlib import import_module

from colingua.errors import exit_on_user_error, needs_extra
from colingua.pipeline.remote.sharing import concerns_a_cluster
from colingua.startup import tune_process

# These libraries call home unless told not to, some of them while they are imported.
os.environ.update(
    GX_ANALYTICS_ENABLED="false",
    HF_HUB_DISABLE_TELEMETRY="1",
    MLFLOW_DISABLE_TELEMETRY="true",
    MLFLOW_MODEL_CATALOG_URI="",
)

if __name__ == "__main__":
    tune_process()
    with exit_on_user_error():
        if concerns_a_cluster(sys.argv[1]):
            with needs_extra("cluster"):
                from colingua.pipeline.remote.stage import run_on_cluster
            if run_on_cluster(sys.argv[1:]):
                sys.exit()
        with needs_extra("pipeline"):
            stage = import_module(f"colingua.pipeline.stages.{sys.argv[1]}")
        stage.run(*sys.argv[2:])
