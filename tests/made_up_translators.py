"""Tiny random translators of each family."""

import io
import json

import made_up_communities as made_up
import sentencepiece
import torch
import transformers

TEXTS = list(made_up.pairs(200)["positive"])
SIZES = {"d_model": 32, "max_position_embeddings": 200, "init_std": 0.5} | {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in [("layers", 1), ("attention_heads", 2), ("ffn_dim", 32)]
}


def pieces(folder):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*TEXTS, *["translate English to German:"] * 50]),
        model_writer=model,
        vocab_size=60,
        minloglevel=2,
    )
    (folder / "pieces.model").write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [(processor.id_to_piece(number), processor.get_score(number)) for number in range(3, 60)]


def vocabulary(folder, words):
    (folder / "words.json").write_text(json.dumps({word: number for number, word in enumerate(words)}))
    return str(folder / "words.json"), str(folder / "pieces.model")


def marian(folder):
    words = ["</s>", "<unk>", *(piece for piece, _ in pieces(folder)), "<pad>"]
    listed, model = vocabulary(folder, words)
    special = {
        "eos_token_id": 0,
        "pad_token_id": 59,
        "decoder_start_token_id": 59,
        "forced_eos_token_id": None,
    }
    config = transformers.MarianConfig(vocab_size=60, **SIZES, **special)
    return transformers.MarianTokenizer(model, model, listed), config, "", {"suppress_tokens": [59]}


def m2m100(folder):
    words = ["<s>", "<pad>", "</s>", "<unk>", *(piece for piece, _ in pieces(folder))]
    files = vocabulary(folder, words)
    tags = list(transformers.M2M100Tokenizer(*files).lang_token_to_id)  # as the published models list them
    tokenizer = transformers.M2M100Tokenizer(*files, src_lang="en", additional_special_tokens=tags)
    config = transformers.M2M100Config(vocab_size=len(words) + 108, **SIZES)
    return tokenizer, config, "", {"forced_bos_token_id": tokenizer.get_lang_id("de")}


def t5(folder):
    words = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *pieces(folder)]
    sizes = {
        "d_model": 32,
        "d_kv": 16,
        "d_ff": 32,
        "num_layers": 1,
        "num_heads": 2,
        "initializer_factor": 3.0,
    }
    config = transformers.T5Config(vocab_size=60, decoder_start_token_id=0, **sizes)
    return transformers.T5Tokenizer(words, extra_ids=0), config, "translate English to German: ", {}


def write_translator(folder, family):
    """It is in `folder`/model. Returns the tokenizer, the model, and what `generate` needs."""
    tokenizer, config, prompt, options = family(folder)
    torch.manual_seed(0)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config).eval()
    for part in (tokenizer, model):
        part.save_pretrained(folder / "model")
    return tokenizer, model, prompt, options
