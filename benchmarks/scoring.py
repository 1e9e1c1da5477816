"""Scoring claims against the usual ways with transformers, and the command's time and memory.

python benchmarks/scoring.py 1 1000 10000    # the command, from a cold process, on so many claims
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from timing import Comparison, best_of
from watch import cost_of

ROOT = Path(__file__).parents[1]
PEOPLES = ["Americans", "Chinese people", "Japanese people"]
COUNT = 200


def claims(count: int) -> list[str]:
    """All different, since equal claims are read once."""
    table = pd.read_csv(ROOT / "data/claims/estimates.csv")
    return pd.concat([table["eng"], table["eng_opposite"]]).sample(count, random_state=0).tolist()


def comparisons() -> Iterator[Comparison]:
    """A share for each of three groups. Loading the models is not timed."""
    import torch
    import transformers

    import colingua
    from colingua.perspectives.scoring.evidence import ENTAILMENT
    from colingua.perspectives.scoring.signals import hardware_for

    hardware, texts = hardware_for("auto"), claims(COUNT + 50)
    colingua.score(texts[COUNT:])
    texts = sorted(texts[:COUNT], key=len)
    ours = best_of(lambda: colingua.score(texts), 1)

    def against(case, baseline, job):
        seconds = best_of(job, 1)
        return Comparison(f"{case}, {hardware.device.type}", baseline, seconds / ours, ours, seconds)

    name = "google/flan-t5-large"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name).to(hardware.device, hardware.dtype)
    prompts = [f"{text} Do most {people} agree?" for text in texts for people in PEOPLES]

    @torch.no_grad()
    def ask():
        for start in range(0, len(prompts), 96):
            batch = tokenizer(prompts[start : start + 96], padding=True, return_tensors="pt")
            model(**batch.to(hardware.device), decoder_input_ids=batch.input_ids[:, :1] * 0, use_cache=False)

    yield against("scoring claims, against prompting", f"transformers, {name} asked for each group", ask)
    options = {"dtype": hardware.dtype, "device": hardware.device}
    classify = transformers.pipeline("zero-shot-classification", ENTAILMENT, **options)
    yield against(
        "scoring claims, against zero-shot NLI",
        "transformers.pipeline zero-shot-classification with mDeBERTa, a hypothesis for each group",
        lambda: classify(texts, PEOPLES, hypothesis_template="{} agree.", multi_label=True, batch_size=64),
    )


def command_cost(count: int) -> str:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "claims.csv")
        pd.DataFrame({"eng": claims(count)}).to_csv(path, index=False)
        cost = cost_of("colingua", "score", path, "--format", "json")
        return f"{count:,} claims: {cost.seconds:.1f} s, {cost.megabytes / 1000:.2f} GB"


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(command_cost(int(argument)), flush=True)
