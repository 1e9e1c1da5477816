"""The same classifier, trained and run as transformers offers it."""

import time
from tempfile import TemporaryDirectory

import torch
import transformers
from torch import nn
from transformers.modeling_outputs import SequenceClassifierOutput

CLASSES = ["negative", "positive"]


class Pooled(transformers.BertPreTrainedModel):
    """Mean and maximum of the penultimate layer. The last layer is left out, as nothing reads it."""

    def __init__(self, config):
        super().__init__(config)
        self.bert = transformers.BertModel(config, add_pooling_layer=False)
        self.head = nn.Linear(2 * config.hidden_size, len(CLASSES))
        self.post_init()

    def forward(self, input_ids, attention_mask, token_type_ids=None, labels=None):
        states, inside = self.bert(input_ids, attention_mask).last_hidden_state, attention_mask[..., None] > 0
        pooled = [(states * inside).sum(1) / inside.sum(1), states.masked_fill(~inside, -torch.inf).amax(1)]
        logits = self.head(torch.cat(pooled, 1))
        loss = None if labels is None else nn.functional.cross_entropy(logits, labels)
        return SequenceClassifierOutput(loss=loss, logits=logits)


class _LikeLengths(torch.utils.data.Sampler):
    """`group_by_length` as tight as it gets on a large data set. On a small one, Trainer's own pads more."""

    def __init__(self, rows, batch_size):
        self.order = torch.tensor([len(row["input_ids"]) for row in rows]).argsort()
        self.batch_size = batch_size

    def __len__(self):
        return len(self.order)

    def __iter__(self):
        batches = self.order.split(self.batch_size)
        return iter(torch.cat([batches[number] for number in torch.randperm(len(batches))]).tolist())


def load(encoder, seed=0, attention="sdpa"):
    transformers.set_seed(seed)
    depth = transformers.AutoConfig.from_pretrained(encoder).num_hidden_layers
    model = Pooled.from_pretrained(
        encoder, num_hidden_layers=depth - 1, id2label=dict(enumerate(CLASSES)), attn_implementation=attention
    )
    model.head.reset_parameters()
    return transformers.AutoTokenizer.from_pretrained(encoder), model


def train(tokenizer, model, examples, settings, training, seed, *, bf16, fixed_padding=False):
    """The seconds that Trainer takes, tokenizing included."""
    start = time.perf_counter()
    padding = "max_length" if fixed_padding else False
    encoded = tokenizer(
        list(examples["text"]), truncation=True, max_length=settings.max_length, padding=padding
    )
    rows = [
        {"input_ids": pieces, "attention_mask": mask, "labels": CLASSES.index(label)}
        for pieces, mask, label in zip(
            encoded["input_ids"], encoded["attention_mask"], examples["label"], strict=True
        )
    ]
    with TemporaryDirectory() as scratch:
        arguments = transformers.TrainingArguments(
            scratch,
            per_device_train_batch_size=training.batch_size,
            num_train_epochs=training.epochs,
            learning_rate=5e-5,  # Trainer's default, and usual where all weights are trained
            warmup_steps=training.warmup,
            weight_decay=training.weight_decay,
            seed=seed,
            bf16=bf16,
            use_cpu=not (torch.cuda.is_available() or torch.mps.is_available()),
            optim="adamw_torch_fused",
            save_strategy="no",
            logging_strategy="no",
            report_to=[],
            disable_tqdm=True,
        )
        trainer = transformers.Trainer(model, arguments, train_dataset=rows, processing_class=tokenizer)
        trainer._get_train_sampler = lambda *_: _LikeLengths(rows, training.batch_size)
        trainer.remove_callback(transformers.PrinterCallback)
        trainer.train()
    return time.perf_counter() - start


def predictor(tokenizer, model, settings, device):
    classify = transformers.pipeline("text-classification", model.eval(), tokenizer=tokenizer, device=device)

    def predict(texts, batch_size):
        found = classify(texts, batch_size=batch_size, truncation=True, max_length=settings.max_length)
        return [one["label"] for one in found]

    return predict
