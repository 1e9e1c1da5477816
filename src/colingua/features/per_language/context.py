"""Tag a language's corpus, for LCR."""

from pathlib import Path

from colingua.features.estimate import Estimate
from colingua.features.lcr import context_level
from colingua.features.per_language.files import LanguageFiles
from colingua.features.per_language.results import Context
from colingua.features.per_language.settings import LcrSettings
from colingua.features.per_language.texts import sentences_of
from colingua.text.tagging.accuracy import measure_accuracy, read_train_and_test
from colingua.text.tagging.backends import default_backend, load_tagger
from colingua.text.tagging.crf import train_crf


def prepare_context(
    files: LanguageFiles, language: str, settings: LcrSettings, seed: int, folder: Path
) -> None:
    model = files.folder / files.stanza_models if files.stanza_models else None
    backend = files.tagger or default_backend(language, model)
    trains = backend == "crf"
    if not files.corpus or (trains and not files.treebank):
        missing = Estimate(reason="no corpus" if not files.corpus else "no treebank to train a tagger on")
        Context(tagger=backend, ptr=missing, vtr=missing).write(folder / "context.json")
        return

    accuracy = {}
    if files.treebank or files.test_treebank:
        test = files.folder / files.test_treebank if files.test_treebank else None
        training, held_out = read_train_and_test(files.at(files.treebank), test, files.encoding)
        if trains:
            train_crf(training, language, model := folder / "tagger")
        accuracy = measure_accuracy(load_tagger(backend, language, model), held_out)._asdict()
        if trains:  # treebanks are small, so once measured the tagger learns from all of this one
            train_crf(training + held_out, language, folder / "tagger")
    level = context_level(
        sentences_of(files.corpus, files, language),
        load_tagger(backend, language, model),
        precision=settings.precision,
        max_sentences=settings.max_sentences,
        seed=seed,
    )
    Context(tagger=backend, accuracy=accuracy, ptr=level.ptr, vtr=level.vtr).write(folder / "context.json")
