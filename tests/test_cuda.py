"""What a GPU computes, against the CPU. These need no download."""

import dataclasses
import gc

import made_up_communities
import numpy as np
import pytest
import torch
from made_up_tasks import reviews, treebank, write_encoder
from made_up_translators import TEXTS, m2m100, marian, t5, write_translator

from colingua import InputError, transfer_scores
from colingua.finetune import engine
from colingua.finetune.classifier import Classification, Classifier
from colingua.finetune.encoder_settings import EncoderSettings, EncoderTraining
from colingua.finetune.hardware import Hardware
from colingua.perspectives.paraphrase.decoders import TorchDecoder
from colingua.perspectives.paraphrase.translation import Translator

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")

CPU = Hardware(torch.device("cpu"), torch.float32)
CUDA, BF16 = (Hardware(torch.device("cuda"), dtype) for dtype in (torch.float32, torch.bfloat16))
CLASSES = ["negative", "positive"]
TRAIN, TEST = reviews(203), list(reviews(100, seed=1)["text"])
TRAINING = EncoderTraining(epochs=3, learning_rate=1e-3, batch_size=16)


class KilledError(Exception):
    pass


def trained(settings, run):
    classifier = Classifier(settings, CLASSES, run.hardware)
    task = Classification(classifier, list(TRAIN["text"]), list(TRAIN["label"]), (TEST, CLASSES * 50))
    return classifier, [epoch.loss for epoch in engine.train(classifier.network, task, run)]


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "distilbert", "electra", "mpnet"])
def test_training_without_dropout_ends_where_it_does_on_the_cpu(tmp_path, kind):
    names = ("hidden_dropout_prob", "attention_probs_dropout_prob", "dropout", "attention_dropout")
    settings = EncoderSettings(encoder=write_encoder(tmp_path, kind, **dict.fromkeys(names, 0.0)))
    (cpu, expected), (cuda, losses) = (trained(settings, engine.Run(TRAINING, one)) for one in (CPU, CUDA))
    assert losses == pytest.approx(expected, abs=2e-3)
    assert losses[-1] < losses[0]
    np.testing.assert_allclose(cuda.logits(TEST), cpu.logits(TEST), atol=0.02)


def test_a_killed_run_resumes(encoder, tmp_path):
    def die(epochs):
        if len(epochs) == 2:
            raise KilledError

    settings = EncoderSettings(encoder=encoder)
    run = engine.Run(TRAINING, BF16, checkpoints=tmp_path, seconds_between_checkpoints=0)
    unbroken, expected = trained(settings, run)
    with pytest.raises(KilledError):
        trained(settings, dataclasses.replace(run, after_epoch=die))
    assert len(list(tmp_path.iterdir())) == 1
    resumed, losses = trained(settings, run)
    assert losses == pytest.approx(expected, abs=1e-3)
    np.testing.assert_allclose(resumed.logits(TEST), unbroken.logits(TEST), atol=0.02)


def test_the_trials_of_a_sweep_leave_no_memory_behind(encoder):
    held = []
    for _ in range(4):
        trained(EncoderSettings(encoder=encoder), engine.Run(TRAINING, BF16))
        gc.collect()
        torch.cuda.empty_cache()
        held.append(torch.cuda.memory_reserved())
    assert held[-1] <= held[1]


def test_out_of_memory_names_the_setting(encoder, monkeypatch):
    monkeypatch.setattr(Classification, "loss", lambda *_: torch.empty(2**40, device="cuda"))
    with pytest.raises(InputError, match=r"out of memory\. Lower training\.batch_size"):
        trained(EncoderSettings(encoder=encoder), engine.Run(TRAINING, BF16))


@pytest.mark.parametrize("task", ["sentiment", "parsing"])
def test_a_grid_is_trained_stored_and_scored(encoder, tmp_path, task):
    files = {
        code: tmp_path / f"{code}.{'csv' if task == 'sentiment' else 'conllu'}" for code in ("deu", "nld")
    }
    for seed, path in enumerate(files.values()):
        path.write_text(
            reviews(400, seed).to_csv(index=False) if task == "sentiment" else treebank(300, seed)
        )
    plan = {
        "task": task,
        "languages": {code: {"files": str(path)} for code, path in files.items()},
        "model": {"encoder": encoder} if task == "sentiment" else {"width": 32, "layers": 2},
        "training": {"epochs": 10, "learning_rate": 5e-3, "batch_size": 16, "patience": 9},
        "hardware": {"device": "cuda"},
    }
    scores = transfer_scores(plan).scores["score"]
    assert len(scores) == 4
    assert scores.min() > 85


@pytest.mark.parametrize("family", [marian, m2m100, t5])
@pytest.mark.parametrize("beams", [1, 4])
def test_translations_are_those_of_the_cpu(tmp_path, family, beams):
    write_translator(tmp_path, family)
    exact = [Hardware(one.device, torch.float64) for one in (CPU, CUDA)]
    cpu, cuda, fast = (
        Translator(str(tmp_path / "model"), "eng", "deu", one, beams) for one in (*exact, BF16)
    )
    cpu._decoder = TorchDecoder(cpu.name, cpu.prompting[0], cpu.hardware)
    assert [text[:40] for text in cuda(TEXTS[:8])] == [text[:40] for text in cpu(TEXTS[:8])]
    assert len(set(fast(TEXTS[:8]))) > 1


@pytest.mark.parametrize(("hardware", "tolerance"), [(CUDA, 1e-3), (BF16, 0.15)])
def test_the_models_that_read_claims_agree_with_the_cpu(tmp_path, hardware, tolerance):
    import made_up_scorers

    from colingua.perspectives.community import LanguageModel
    from colingua.perspectives.likelihood import mean_log_probabilities
    from colingua.perspectives.paraphrase.meaning import sentence_vectors
    from colingua.perspectives.scoring.evidence import Entailment
    from colingua.perspectives.scoring.instructed import Instructed
    from colingua.perspectives.scoring.reading import Reader

    masked, causal = (made_up_communities.write_model(tmp_path / kind, kind) for kind in ("masked", "causal"))
    instructed = made_up_scorers.write_instructed(tmp_path / "instructed")
    entailment = made_up_scorers.write_entailment(tmp_path / "entailment")
    for read in [
        lambda on: Reader(masked, [1, 2], on).read(TEXTS),
        lambda on: Instructed(instructed, on).read(TEXTS),
        lambda on: Instructed(instructed, on).chance_of_yes(TEXTS),
        lambda on: Entailment(entailment, on).judge(TEXTS, TEXTS[::-1]),
        lambda on: sentence_vectors(TEXTS, masked, on),
        lambda on: mean_log_probabilities(TEXTS, LanguageModel(model=masked, kind="masked"), on),
        lambda on: mean_log_probabilities(TEXTS, LanguageModel(model=causal, kind="causal"), on),
    ]:
        np.testing.assert_allclose(read(hardware), read(CPU), atol=tolerance)
