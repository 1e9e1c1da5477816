"""Translation by a Hugging Face model (Marian, M2M100, NLLB, T5)."""

from functools import cached_property
from typing import Any

import transformers
from langcodes import Language

from colingua.errors import InputError
from colingua.finetune.hardware import Hardware
from colingua.languages.codes import name_of
from colingua.perspectives.paraphrase.decoders import CTranslateDecoder, TorchDecoder
from colingua.perspectives.pretrained import MAX_PIECES
from colingua.text.loading import loading


class Translator:
    def __init__(self, name: str, source: str, target: str, hardware: Hardware, beams: int = 1) -> None:
        self.name, self.source, self.target, self.hardware, self.beams = name, source, target, hardware, beams

    def __call__(self, texts: list[str]) -> list[str]:
        tokenizer, prompt, opening = self.prompting
        encoded = tokenizer([prompt + text for text in texts], truncation=True, max_length=MAX_PIECES)
        found = self._decoder(encoded["input_ids"], opening, self.beams)
        return [text.strip() for text in tokenizer.batch_decode(found, skip_special_tokens=True)]

    @cached_property
    def prompting(self) -> tuple[Any, str, list[str]]:
        """The tokenizer, the text to put before a sentence, and the pieces that a translation starts with."""
        with loading(self.name, "a translator"):
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.name, trust_remote_code=False)
            kind = transformers.AutoConfig.from_pretrained(self.name, trust_remote_code=False).model_type
        vocabulary = tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})
        if kind in ("t5", "mt5"):
            return tokenizer, f"translate {name_of(self.source)} to {name_of(self.target)}: ", []
        if kind == "marian":  # one with several target languages is told which by a word such as >>deu<<
            has_choice = any(piece.startswith(">>") for piece in vocabulary)
            return tokenizer, f"{self._tag(self.target, vocabulary)} " if has_choice else "", []
        tokenizer.src_lang = self._tag(self.source, vocabulary).strip("_")
        return tokenizer, "", [self._tag(self.target, vocabulary)]

    def _tag(self, language: str, vocabulary: dict[str, int]) -> str:
        likely = Language.get(language).maximize()
        short, script = likely.language, likely.script
        tags = [f"__{short}__", f"{language}_{script}", *(f">>{code}<<" for code in (language, short))]
        if language == "zho":
            tags.append(">>cmn_Hans<<")
        if not (known := [tag for tag in tags if tag in vocabulary]):
            raise InputError(f"{self.name}: this translator has no tag for {name_of(language)}.")
        return known[0]

    @cached_property
    def _decoder(self) -> CTranslateDecoder | TorchDecoder:
        kind = TorchDecoder if self.hardware.device.type == "cuda" else CTranslateDecoder
        tokenizer = self.prompting[0]
        with loading(self.name, "a translator"):
            return kind(self.name, tokenizer, self.hardware)
