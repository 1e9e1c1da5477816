import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from made_up_tasks import reviews, write_encoder
from safetensors.torch import load_file, save_file

from colingua import InputError
from colingua.finetune.classifier import Classifier
from colingua.finetune.dropout import Dropout
from colingua.finetune.encoder_settings import EncoderSettings, EncoderTraining
from colingua.finetune.engine import Run
from colingua.finetune.hardware import Hardware
from colingua.finetune.packing import by_length, pack

CPU, BF16 = (Hardware(torch.device("cpu"), dtype) for dtype in (torch.float32, torch.bfloat16))
CLASSES = ["negative", "positive"]
TRAIN, TEST = reviews(200), reviews(100, seed=1)


def with_random_head(settings, hardware=CPU):
    classifier = Classifier(settings, CLASSES, hardware)
    torch.nn.init.normal_(classifier.network.head.weight, std=0.1, generator=torch.Generator().manual_seed(0))
    return classifier


def reference_logits(folder, head, texts):
    """One text at a time, through the whole model as transformers loads it."""
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(folder),
        transformers.AutoModel.from_pretrained(folder),
    )
    rows = []
    for text in texts:
        pieces = tokenizer(text, return_tensors="pt")["input_ids"]
        states = model(pieces, output_hidden_states=True).hidden_states[-2][0]
        rows.append(head(torch.cat([states.mean(0), states.amax(0)])))
    return torch.stack(rows), model


@pytest.mark.parametrize(
    "kind",
    ["bert", "roberta", "xlm-roberta", "camembert", "electra", "distilbert", "albert", "deberta-v2", "mpnet"],
)
def test_packed_rows_give_the_plain_models_logits_and_gradients(kind, tmp_path):
    folder = write_encoder(tmp_path, kind)
    classifier = with_random_head(EncoderSettings(encoder=folder, frozen_layers=0))
    texts = list(TEST["text"][:20])
    expected, plain = reference_logits(folder, classifier.network.head, texts)
    found = classifier.network(classifier.tokenize(texts))
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    np.testing.assert_allclose(classifier.logits(texts), expected.detach(), atol=1e-4)

    (found.square().sum() + expected.square().sum()).backward()
    trained = {
        name: w for name, w in classifier.network.encoder.base.named_parameters() if w.grad is not None
    }
    assert len(trained) > 10
    for name, weight in trained.items():
        torch.testing.assert_close(weight.grad, plain.get_parameter(name).grad, atol=2e-3, rtol=2e-3)


@pytest.mark.parametrize(
    ("hardware", "changes", "rate"),
    [
        (CPU, {}, 5e-3),
        (BF16, {}, 5e-3),
        (BF16, {"lora_rank": 4}, 2e-2),
        (CPU, {"train_embeddings": True}, 5e-3),
    ],
)
def test_it_learns_and_is_the_same_once_stored(encoder, tmp_path, hardware, changes, rate):
    classifier = Classifier(EncoderSettings(encoder=encoder, **changes), CLASSES, hardware)
    classifier.predict(["good"])  # must leave no stale copy behind
    run = Run(EncoderTraining(epochs=8, learning_rate=rate, batch_size=16), hardware)
    classifier.fit(list(TRAIN["text"]), list(TRAIN["label"]), None, run)
    assert np.mean(classifier.predict(list(TEST["text"])) == TEST["label"]) >= 0.9

    classifier.save(tmp_path / "model")
    names = " ".join(load_file(tmp_path / "model/weights.safetensors"))
    assert "layer.0." not in names
    assert ("lora" in names, "embeddings" in names) == ("lora_rank" in changes, "train_embeddings" in changes)
    loaded = Classifier.load(tmp_path / "model", hardware)
    np.testing.assert_array_equal(loaded.logits(list(TEST["text"])), classifier.logits(list(TEST["text"])))


def test_bfloat16_gives_the_classes_of_float32_even_in_close_calls(encoder):
    texts, settings = list(reviews(1500)["text"]), EncoderSettings(encoder=encoder)
    exact, fast = with_random_head(settings), with_random_head(settings, BF16)
    middle = float(np.median(np.diff(exact.logits(texts))))
    for classifier in (exact, fast):
        classifier.network.head.bias.data[0] = middle + 1e-5
    assert fast.predict(texts) == exact.predict(texts)
    assert not np.allclose(fast.logits(texts), exact.logits(texts), atol=1e-4)


def test_models_share_the_work_of_their_frozen_layers_and_nothing_else(encoder, tmp_path):
    shared, texts, calls = {}, list(TEST["text"]), []
    for seed, changes in enumerate([{}, {}, {"frozen_layers": 2}, {"train_embeddings": True}]):
        classifier = Classifier(EncoderSettings(encoder=encoder, **changes), CLASSES, CPU)
        run = Run(EncoderTraining(epochs=1, learning_rate=0.01), CPU, seed)
        classifier.fit(list(TRAIN["text"]), list(TRAIN["label"]), None, run)
        classifier.save(tmp_path / str(seed))
        loaded = Classifier.load(tmp_path / str(seed), CPU, shared)
        loaded.network.encoder.layers[0].register_forward_hook(lambda *_, seed=seed: calls.append(seed))
        np.testing.assert_array_equal(loaded.logits(texts), classifier.logits(texts))
    assert set(calls) == {0, 2, 3}


def test_an_encoder_whose_weights_do_not_load_is_refused(tmp_path):
    settings, path = EncoderSettings(encoder=write_encoder(tmp_path)), tmp_path / "model.safetensors"
    save_file({f"compiled.{name}": weight.clone() for name, weight in load_file(path).items()}, path)
    with pytest.raises(InputError, match=r"its files lack \d+ weights"):
        Classifier(settings, CLASSES, CPU)
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(InputError, match="can't load this encoder"):
        Classifier(settings, CLASSES, CPU)


def test_a_model_refuses_an_encoder_that_has_changed(tmp_path):
    settings = EncoderSettings(encoder=write_encoder(tmp_path / "encoder"))
    Classifier(settings, CLASSES, CPU).save(tmp_path / "model")
    write_encoder(tmp_path / "encoder", initializer_range=0.2)
    with pytest.raises(InputError, match="other weights"):
        Classifier.load(tmp_path / "model", CPU)


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"max_length": 513}, "at most 512"), ({"frozen_layers": 4}, "has 3"), ({"layer": 5}, "layers 0 to 4")],
)
def test_settings_that_the_encoder_cannot_meet(encoder, changes, message):
    with pytest.raises(InputError, match=message):
        Classifier(EncoderSettings(encoder=encoder, **changes), CLASSES, CPU)


@given(st.lists(st.integers(1, 60), min_size=1, max_size=40), st.booleans())
def test_packing_keeps_every_piece_in_order_and_never_pads_more(lengths, share_rows):
    texts = [np.arange(length) + 100 * number for number, length in enumerate(lengths, 1)]
    packed = pack(texts, 0, share_rows=share_rows)
    for number, (text, start) in enumerate(zip(texts, packed.starts, strict=True)):
        row, offset = divmod(start, packed.pieces.shape[1])
        span = (row, slice(offset, offset + len(text)))
        assert list(packed.pieces[span]) == list(text)
        assert list(packed.positions[span]) == list(range(len(text)))
        assert set(packed.owners[span]) == {number}
    assert (packed.owners >= 0).sum() == sum(lengths)
    assert packed.pieces.size <= len(lengths) * max(lengths)
    assert sorted(np.concatenate(list(by_length(np.array(lengths), 50)))) == list(range(len(lengths)))


def test_packing_wastes_little_on_usual_lengths():
    lengths = 3 + np.random.default_rng(0).gamma(2, 14, (50, 32)).astype(int)
    places = sum(pack([np.ones(n, int) for n in batch], 0, share_rows=True).pieces.size for batch in lengths)
    assert places < 1.08 * lengths.sum()


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_dropout_drops_its_share_keeps_the_mean_and_differs_between_calls(dtype):
    torch.manual_seed(0)
    dropout, ones = Dropout(0.1), torch.ones(500, 500, dtype=dtype)
    first, second = dropout(ones).float(), dropout(ones).float()
    assert (first == 0).float().mean() == pytest.approx(0.1, abs=0.004)
    assert first.mean() == pytest.approx(1, abs=0.003)
    assert ((first == 0) & (second == 0)).float().mean() == pytest.approx(0.01, abs=0.002)
    assert dropout.eval()(ones) is ones
