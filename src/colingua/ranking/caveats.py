"""What a reader should know before trusting a ranking."""

from collections.abc import Iterator

from colingua.languages.catalogue import entry, variety_of
from colingua.languages.likeness import described_as, likeness, text_supply
from colingua.languages.lookup import readable_name
from colingua.ranking.answer import Source
from colingua.ranking.card import Record
from colingua.ranking.question import SIZE, Question
from colingua.ranking.reasons import DATA_SET, DATA_SIZE

_LEAST_LEAD = 1  # points of MAP


def about_task(question: Question, task: str | None) -> Iterator[str]:
    if task == "translation" and question.is_target("eng"):
        yield (
            "This ranker predicts translation from the target into English, so it says nothing for English "
            "itself. Give the language to translate from as the target."
        )


def about_record(question: Question, record: Record | None) -> Iterator[str]:
    if record and question.replaced:
        yield "The held-out record was measured with the benchmark's data sets, and doesn't apply to yours."
    if record and record.map < record.prior_map + _LEAST_LEAD:
        yield (
            "On held-out languages, this ranker did about as well as one fixed order for all targets, "
            "or worse. Don't count on what it says of this target in particular."
        )


def about_target(question: Question) -> Iterator[str]:
    code, known = question.target.code, question.card.targets
    name, described = readable_name(code), described_as(code)
    if described != code and variety_of(code) == described:
        yield f"{name} is a macrolanguage, taken here as {readable_name(described)} ({described})."
    if entry(described).families is None:
        yield f"URIEL does not know {name}, so this ranking says little about it in particular."
    if any(map(question.is_target, known)):
        yield f"{name} was among the ranker's training targets, so this is partly hindsight."
    elif known:
        if not (likeness([code], known)["family"] > 0).any():
            yield f"None of the ranker's {len(known)} training targets is known to be related to {name}."
        if text_supply([code])[0] < text_supply(known).min() - 0.5:
            yield f"{name} has far less text than any training target: it may score below the intervals."


def about_data(question: Question, sources: list[str]) -> Iterator[str]:
    ranker = question.ranker
    if unseen := [source for source in sources if source not in ranker.merit.sources]:
        yield f"Never seen as sources in training, so judged by their features alone: {', '.join(unseen)}."
    used = {*ranker.features, *([SIZE] if question.replaced else [])}
    if unused := [name for name in question.values if name not in used and not name.startswith("target_")]:
        yield f"This ranker was fitted without {', '.join(unused)}, so your values for that change nothing."
    for curve in (curve for curve in ranker.merit.basis.curves if curve.feature == SIZE):
        sizes = {source: question.sizes[source] for source in sources if source in question.sizes}
        if outside := [source for source, size in sizes.items() if not curve.low <= size <= curve.high]:
            yield (
                f"The ranker was fitted on sizes from {curve.low:,.0f} to {curve.high:,.0f}, "
                f"and is less sure of those beyond: {', '.join(outside)}."
            )
    if question.replaced and (kept := (set(sources) & set(ranker.merit.sources)) - question.replaced):
        yield f"Sources that have no size of yours, and keep the benchmark's data set: {len(kept)}."


def about_benchmark(question: Question, ranking: list[Source]) -> Iterator[str]:
    """Names the leaders whose lead over the average source is mostly that of the benchmark's data set."""
    sign = -1 if question.card.lower_is_better else 1
    own = {question.spelling.get(source) for source in question.replaced}

    def owes_lead(source: Source) -> bool:
        of_data = sign * (source.effects.get(DATA_SIZE, 0) + source.effects[DATA_SET])
        return of_data > sign * sum(source.effects.values()) / 2 > 0

    leaders = [
        one.name for one in ranking[:3] if not one.measured and one.language not in own and owes_lead(one)
    ]
    if leaders and question.card.credit:
        yield (
            f"The lead of {', '.join(leaders)} comes mostly from the size or domain of the benchmark's data, "
            "not from the language. Give your own data sizes (--sizes) to replace that."
        )
