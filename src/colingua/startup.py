"""For processes that Colingua owns: the command, and each stage."""

import atexit
import gc
import os
import sys

# LightGBM and torch import these if they are installed, which takes over a second. Nothing here uses them.
_UNUSED = ["sklearn", "triton"]


def tune_process() -> None:
    # Searching the big libraries' objects for garbage, on import and at exit, is half of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # torch's large tensors then cost few page faults
    sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]
