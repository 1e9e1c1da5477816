"""One line that names the settings and versions behind a score."""

from importlib.metadata import version


def signature(**settings: object) -> str:
    parts = settings | {package: version(package) for package in ("lightgbm", "lang2vec", "colingua")}
    return "|".join(f"{name}:{value}" for name, value in parts.items())
