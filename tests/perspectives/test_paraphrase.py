import made_up_communities as made_up
import numpy as np
import pandas as pd
import pytest
import torch
import transformers

from colingua.errors import InputError
from colingua.finetune.hardware import Hardware
from colingua.perspectives.community import LanguageModel
from colingua.perspectives.examples import examples
from colingua.perspectives.likelihood import likelihood_scores, mean_log_probabilities
from colingua.perspectives.paraphrase.cache import cached
from colingua.perspectives.paraphrase.meaning import verdicts
from colingua.perspectives.paraphrase.resampling import Resampler
from colingua.perspectives.paraphrase.rewriting import paraphrase_pairs
from colingua.perspectives.paraphrase.settings import Resampling

EXACT = Hardware(torch.device("cpu"), torch.float64)


@pytest.fixture(scope="module")
def masked(tmp_path_factory):
    return made_up.write_model(tmp_path_factory.mktemp("masked"))


def test_a_killed_run_repeats_no_sentence(tmp_path):
    seen, texts = [], [f"text {number}" for number in range(10)] * 2

    def shout(part, limit=99):
        if len(seen) >= limit:
            raise KeyboardInterrupt
        seen.extend(part)
        return [text.upper() for text in part]

    with pytest.raises(KeyboardInterrupt):
        cached(lambda part: shout(part, 6), texts, "shout", tmp_path / "store", block=3)
    assert cached(shout, texts, "shout", tmp_path / "store", block=3) == [text.upper() for text in texts]
    assert sorted(seen) == texts[:10]
    assert cached(list, texts, "another method", tmp_path / "store") == texts


def test_resampling_changes_plain_words_only_and_does_not_depend_on_the_batch(masked):
    resample = Resampler(Resampling(method="resampling", language="eng", model=masked, share=0.4), EXACT, 0)
    items = [(text.replace("good", "not good"), "good") for text in made_up.pairs(30)["positive"]]
    found = resample(items)
    assert sum(new != old for new, (old, _) in zip(found, items, strict=True)) > 20
    for new, (old, _) in zip(found, items, strict=True):
        changes = [(a, b) for a, b in zip(old[:-1].split(), new[:-1].split(), strict=True) if a != b]
        assert all(a in made_up.FILLER and b != "not" for a, b in changes)
    assert [resample([item])[0] for item in items[:5]] == found[:5]


def test_the_three_settings_reword_the_classes_that_they_name(masked, tmp_path):
    settings = Resampling(
        method="resampling", language="eng", model=masked, judge=masked, min_similarity=0, max_train=9
    )
    pairs = paraphrase_pairs(made_up.pairs(40), settings, EXACT, 0, tmp_path / "store")
    assert pairs["split"].value_counts().to_dict() == {"train": 9, "dev": 8, "test": 8}
    plain = examples(pairs, "none")
    reworded = {
        name: set(plain["label"][examples(pairs, name)["text"] != plain["text"]])
        for name in ("negatives", "both")
    }
    assert reworded == {"negatives": {"negative"}, "both": {"negative", "positive"}}


def test_the_filter_names_why_it_drops_a_pair():
    round_trips = {
        "kept": ("tea is quite good here", "tea is rather bad here"),
        "lost_meaning": ("tea is good here", "a wholly other bad thing"),
        "undid_flip": ("tea is so good here", "tea is very good here"),
    }
    rows = [
        *round_trips.values(),
        ("tea is not good here", "tea is still bad here"),
        ("tea is good here", ""),
    ]
    pairs = pd.DataFrame(rows, columns=["new_positive", "new_negative"]).assign(
        key=list("abcde"), positive="tea is good here", negative="tea is bad here", word="good", antonym="bad"
    )
    words = sorted({word for name in pairs for text in pairs[name] for word in text.split()})

    def judge(table):
        counts = {
            name: np.array([[word in text.split() for word in words] for text in table[name]], float)
            for name in ("positive", "negative", "new_positive", "new_negative")
        }
        vectors = {
            name: rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)
            for name, rows in counts.items()
        }
        return list(verdicts(table, vectors, "eng", 0.6))

    assert judge(pairs) == [*round_trips, "lost_meaning", "lost_meaning"]
    assert judge(pairs.iloc[[0, 0]].assign(key=["a", "b"])) == ["repeated"] * 2


@pytest.mark.parametrize("kind", ["masked", "causal"])
def test_likelihoods_equal_the_loss_of_transformers(tmp_path, kind):
    folder, texts = made_up.write_model(tmp_path, kind), list(made_up.pairs(4)["positive"])
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    auto = transformers.AutoModelForMaskedLM if kind == "masked" else transformers.AutoModelForCausalLM
    model = auto.from_pretrained(folder)

    def loss(text):
        pieces = tokenizer(text, return_tensors="pt")["input_ids"]
        if kind == "causal":
            return model(pieces[:, :-1], labels=pieces[:, :-1]).loss.item()
        hidden = torch.eye(pieces.shape[1], dtype=bool)[1:-1]
        return model(
            pieces.where(~hidden, tokenizer.mask_token_id), labels=pieces.where(hidden, -100)
        ).loss.item()

    settings = LanguageModel(model=folder, kind=kind)
    assert mean_log_probabilities(texts, settings, EXACT) == pytest.approx(
        [-loss(text) for text in texts], abs=1e-4
    )
    assert sorted(likelihood_scores(texts, settings, EXACT))[::3] == [0, 1]


def test_a_model_of_the_wrong_kind_is_refused(encoder, masked):
    with pytest.raises(InputError, match=r"its files lack .* such as cls\.predictions"):
        likelihood_scores(["good"], LanguageModel(model=encoder, kind="masked"), EXACT)
    with pytest.raises(InputError, match="reads in both directions"):
        likelihood_scores(["good"], LanguageModel(model=masked, kind="causal"), EXACT)
