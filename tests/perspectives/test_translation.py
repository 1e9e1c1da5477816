"""Tiny random translators of each family, against transformers' own `generate`."""

import pytest
import torch
from made_up_translators import TEXTS, m2m100, marian, t5, write_translator

from colingua.errors import InputError
from colingua.finetune.hardware import Hardware
from colingua.perspectives.paraphrase.decoders import TorchDecoder
from colingua.perspectives.paraphrase.translation import Translator

EXACT = Hardware(torch.device("cpu"), torch.float64)


@pytest.mark.parametrize("family", [marian, m2m100, t5])
def test_translations_equal_generate(tmp_path, family):
    tokenizer, model, prompt, options = write_translator(tmp_path, family)
    batch = tokenizer([prompt + text for text in TEXTS[:8]], padding=True, return_tensors="pt")
    expected = tokenizer.batch_decode(
        model.generate(**batch, max_new_tokens=8, **options), skip_special_tokens=True
    )
    found = Translator(str(tmp_path / "model"), "eng", "deu", EXACT)(TEXTS[:8])
    assert len(set(expected)) > 1
    assert [ours[: len(theirs.strip())] for ours, theirs in zip(found, expected, strict=True)] == [
        text.strip() for text in expected
    ]


@pytest.mark.parametrize("family", [marian, m2m100, t5])
def test_the_decoder_for_gpus_agrees_with_ctranslate2(tmp_path, family):
    write_translator(tmp_path, family)
    usual, other = (Translator(str(tmp_path / "model"), "eng", "deu", EXACT) for _ in range(2))
    other._decoder = TorchDecoder(other.name, other.prompting[0], EXACT)
    expected = [text[:40] for text in usual(TEXTS[:8])]  # random models never end, and chaos parts them
    assert len(set(expected)) > 1
    assert [text[:40] for text in other(TEXTS[:8])] == expected


def test_a_language_that_the_model_lacks_is_refused(tmp_path):
    for part in m2m100(tmp_path)[:2]:
        part.save_pretrained(tmp_path / "model")
    assert Translator(str(tmp_path / "model"), "zho", "jpn", EXACT).prompting[2] == ["__ja__"]
    with pytest.raises(InputError, match="no tag for Basque"):
        Translator(str(tmp_path / "model"), "eng", "eus", EXACT)(["good"])
