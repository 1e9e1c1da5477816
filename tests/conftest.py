import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
os.environ.update(
    GX_ANALYTICS_ENABLED="false",
    HF_HUB_DISABLE_TELEMETRY="1",
    MLFLOW_DISABLE_TELEMETRY="true",
    MLFLOW_MODEL_CATALOG_URI="",
    OMP_NUM_THREADS="1",  # the workers share the cores, and threads spin while they wait for each other
)
os.environ.pop("MLFLOW_TRACKING_URI", None)


@pytest.fixture(scope="session")
def mirror():
    folder = Path(os.environ.get("COLINGUA_MIRROR", "no mirror"))
    if not folder.is_dir():
        pytest.skip("COLINGUA_MIRROR does not name a folder")
    return folder.resolve()


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    from made_up_tasks import write_encoder

    return write_encoder(tmp_path_factory.mktemp("encoder"))
