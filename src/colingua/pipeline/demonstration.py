"""The mark on figures that come from sample data."""

from colingua.pipeline.params import own


def caveat() -> str:
    marked = own("demonstration", bool)
    return "A demonstration on a small model-written sample: no evidence about these languages." * marked


def caveat_tags() -> dict[str, str]:
    return {"mlflow.note.content": note} if (note := caveat()) else {}
