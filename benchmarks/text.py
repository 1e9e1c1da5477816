"""Expression extraction and LCR against NLTK, from the same files to the same kind of result.

python benchmarks/text.py compare 50000
python benchmarks/text.py scale 1000000 10000000 --language eng
"""

import argparse
import os
import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from joblib import cpu_count
from joblib.externals.loky import get_reusable_executor
from timing import Comparison, compare
from zipf_corpus import label, write_corpus

from colingua.corpora.sentences import read_sentences
from colingua.features.expressions import extract_expressions
from colingua.features.lcr import context_level
from colingua.text.tagging.backends import default_backend, load_tagger
from colingua.text.tagging.crf import train_crf
from colingua.text.tokens import segment
from colingua.text.vocabulary import MAX_WORKERS

TREEBANK_SENTENCES = 2_000
TOP = 500


def comparisons(sentences: int = 1_000_000) -> Iterator[Comparison]:
    """The sentences are divided between two corpora. Training the taggers is not timed."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        corpora = [write_corpus(folder / f"{seed}.txt", sentences // 2, seed=seed) for seed in (1, 2)]
        yield compare(
            f"expressions, {sentences:,} sentences",
            "NLTK NLTKWordTokenizer, BigramCollocationFinder and TrigramCollocationFinder with mi_like",
            lambda: _expressions(corpora, "eng"),
            lambda: _nltk_expressions(corpora),
        )
        treebank = _treebank(folder, "eng")
        train_crf(treebank, "eng", folder)
        perceptron = _train_perceptron(treebank)
        yield compare(
            f"LCR, {sentences:,} sentences",
            "NLTK NLTKWordTokenizer and PerceptronTagger.tag on the whole corpus",
            lambda: context_level(read_sentences(*corpora), load_tagger("crf", "eng", folder)),
            lambda: _nltk_ratios(corpora, perceptron),
        )


def _expressions(corpora, language):
    return extract_expressions(*map(read_sentences, corpora), language, top=TOP)


def _treebank(folder, language):
    path = write_corpus(folder / "treebank.txt", TREEBANK_SENTENCES, language, seed=3)
    return label([tokens for batch in read_sentences(path) for tokens in segment(batch, language).to_list()])


def _nltk_tokens(path):
    from nltk.tokenize import NLTKWordTokenizer  # word_tokenize, less the needless sentence splitting

    tokenizer = NLTKWordTokenizer()
    with path.open(encoding="utf-8") as lines:
        yield from (tokenizer.tokenize(line.rstrip().partition("\t")[2]) for line in lines)


def _nltk_expressions(corpora):
    from nltk.collocations import BigramAssocMeasures, TrigramAssocMeasures, TrigramCollocationFinder

    ranks = [{}, {}]
    for path, rank in zip(corpora, ranks, strict=True):
        sentences = ([sys.intern(token.lower()) for token in tokens] for tokens in _nltk_tokens(path))
        trigrams = TrigramCollocationFinder.from_documents(sentences)
        bigrams = trigrams.bigram_finder()  # reuses the counts
        for finder, measures in ((bigrams, BigramAssocMeasures), (trigrams, TrigramAssocMeasures)):
            finder.apply_freq_filter(2)
            finder.apply_word_filter(lambda word: not word.replace("'", "").isalpha())
            rank |= {ngram: place for place, ngram in enumerate(finder.nbest(measures.mi_like, 100_000))}
    first, second = ranks
    return sorted(first.keys() & second.keys(), key=lambda ngram: max(first[ngram], second[ngram]))[:TOP]


def _train_perceptron(treebank):
    from nltk.tag import PerceptronTagger

    random.seed(0)  # NLTK shuffles with the global generator
    tagger = PerceptronTagger(load=False)
    tagger.train([[(word.form, word.upos) for word in sentence.words] for sentence in treebank])
    return tagger


def _nltk_ratios(corpora, tagger):
    tags = Counter(tag for path in corpora for tokens in _nltk_tokens(path) for _, tag in tagger.tag(tokens))
    return tags["PRON"] / tags.total(), tags["VERB"] / tags.total()


def scale(sentences: int, language: str) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak GB for LCR and expressions. The second corpus is a tenth as large."""
    with TemporaryDirectory() as name:
        # Both in fresh processes, so that making the corpus doesn't count towards the peak.
        for step in (_prepare, _measure):
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                result = process.submit(step, Path(name), sentences, language).result()
    return result


def _prepare(folder, sentences, language):
    write_corpus(folder / "first.txt", sentences, language, seed=1)
    write_corpus(folder / "second.txt", sentences // 10, language, seed=2)
    if default_backend(language) == "crf":
        train_crf(_treebank(folder, language), language, folder)


def _measure(folder, sentences, language):
    start, before = time.perf_counter(), sum(os.times()[:4])
    tagger = load_tagger(default_backend(language), language, folder)
    context_level(read_sentences(folder / "first.txt"), tagger)
    _expressions([folder / "first.txt", folder / "second.txt"], language)
    seconds = time.perf_counter() - start
    get_reusable_executor(reuse=True).shutdown()  # workers are accounted for only once they have ended
    own, worker = (
        resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    peak = (own + worker * min(cpu_count(), MAX_WORKERS)) * (1 if sys.platform == "darwin" else 1024)
    return seconds, sum(os.times()[:4]) - before, peak / 1e9


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["compare", "scale"])
    parser.add_argument("sentences", type=int, nargs="+")
    parser.add_argument("--language", default="eng", help="for scale: any language that wordfreq lists")
    arguments = parser.parse_args()
    for size in arguments.sentences:
        if arguments.what == "compare":
            print(*comparisons(size), sep="\n", flush=True)
        else:
            seconds, cpu, gigabytes = scale(size, arguments.language)
            print(
                f"{size:,} sentences: {seconds:.1f} s ({cpu:.1f} s of CPU), {gigabytes:.2f} GB",
                flush=True,
            )
