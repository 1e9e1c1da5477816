# docs/pipeline.md describes every key.

# ---- Shared by all experiments ----

seed: 0

lcr:
  precision: 0.02  # stop tagging once both intervals are this close to their value
  max_sentences: 100000

ltq:
  expressions: 500
  translations: 5
  induce: true
  discount_chance: true

esd:
  encoder: FacebookAI/xlm-roberta-base  # for languages without a `vectors` file
  layer: 0
  pivots: 6000
  translations: 5
  refinements: 5

evaluation:
  top: 3
  resamples: 9999

lambdarank:  # the settings of Sun et al. (2021)
  trees: 100
  leaves: 16
  learning_rate: 0.1
  min_rows_per_leaf: 5

ablations:
  # Table 1
  langrank: {features: [word_overlap, size, ttr, uriel]}
  langrank+prag: {features: [word_overlap, size, ttr, uriel, lcr, ltq, esd], parent: langrank, rankers: [lambdarank, default]}
  langrank+prag-lcr: {features: [word_overlap, size, ttr, uriel, ltq, esd], parent: langrank+prag}
  langrank+prag-ltq: {features: [word_overlap, size, ttr, uriel, lcr, esd], parent: langrank+prag}
  langrank+prag-esd: {features: [word_overlap, size, ttr, uriel, lcr, ltq], parent: langrank+prag}
  mtvec: {features: [mtvec]}
  mtvec+prag: {features: [mtvec, lcr, ltq, esd], parent: mtvec}
  mtvec+prag-lcr: {features: [mtvec, ltq, esd], parent: mtvec+prag}
  mtvec+prag-ltq: {features: [mtvec, lcr, esd], parent: mtvec+prag}
  mtvec+prag-esd: {features: [mtvec, lcr, ltq], parent: mtvec+prag}
  # Table 2
  pretrain-specific: {features: [wikipedia], parent: langrank+prag}
  data-specific: {features: [size], parent: langrank+prag}
  typology: {features: [genetic, syntactic, featural, phonological, inventory], parent: langrank+prag}
  geography: {features: [geographic], parent: langrank+prag}
  orthography: {features: [word_overlap], parent: langrank+prag}
  pragmatic: {features: [ttr, lcr, ltq, esd], parent: langrank+prag}
  # For benchmarks that name it
  all: {features: ["*"], rankers: [lambdarank, default]}

sweep:
  trials: 20
  inner_folds: 5
  space:
    trees: {low: 20, high: 200, log: true}
    leaves: {low: 2, high: 32, log: true}
    learning_rate: {low: 0.02, high: 0.3, log: true}
    min_rows_per_leaf: {low: 2, high: 30, log: true}
    feature_share: {low: 0.4, high: 1.0}

tolerance: {map: 1.0, ndcg: 1.0, regret: 0.25, pearson: 0.03}  # how much worse a pull request may make any result

# ---- The default experiment: rankers on the tables that `full` measured, and every other stage on a sample ----

name: default
demonstration: true
downloads: []
published_features: []

measure:
  features: {encoder: &small distilbert/distilbert-base-multilingual-cased}
compare_with: []

languages:
  deu: &sample
    folder: data/sample/deu
    corpus: news.txt
    second_corpus: talk.txt
    parallel: {news: news.txt, talk: talk.txt}
    tagger: crf
    treebank: treebank.conllu
    dictionaries: dictionary.txt
  eng: {<<: *sample, folder: data/sample/eng, dictionaries: []}
  nld: {<<: *sample, folder: data/sample/nld}
  spa: {<<: *sample, folder: data/sample/spa}

grids:  # float64 gives the same weights on any machine, so dvc.lock stays as it is committed
  sentiment:
    folder: data/sample
    sampling: {}
    hardware: {device: cpu, precision: float64}
    model: {encoder: *small, frozen_layers: 4, lora_rank: 4}
    training: {epochs: 2, batch_size: 8, learning_rate: 0.003}
  parsing:
    folder: data/sample
    sampling: {}
    hardware: {device: cpu, precision: float64}
    model: {width: 32, layers: 2}
    training: {epochs: 15, learning_rate: 0.01}

datasets:
  sentiment-deu: &reviews
    {task: sentiment, language: deu, files: deu/reviews.csv, label_column: stars, kind: model-written sample}
  sentiment-eng: {<<: *reviews, language: eng, files: eng/reviews.csv}
  parsing-deu: {task: parsing, language: deu, files: deu/treebank.conllu, kind: model-written sample}
  parsing-eng: {task: parsing, language: eng, files: eng/treebank.conllu, kind: model-written sample}

communities:
  eng: &community
    corpus: {path: data/sample/communities/eng/articles.jsonl}
    negatives: {folder: data/sample/communities/eng, antonyms: antonyms.txt, treebank: treebank.conllu}
    pairs: {train: 32, dev: 6, test: 8, min_train: 20}
    language_model: {kind: masked, model: *small}
  zho:
    <<: *community
    corpus: {path: data/sample/communities/zho/articles.jsonl}
    negatives: {folder: data/sample/communities/zho, antonyms: antonyms.txt}
  jpn:
    <<: *community
    corpus: {path: data/sample/communities/jpn/articles.jsonl}
    negatives: {folder: data/sample/communities/jpn, antonyms: antonyms.txt}

paraphrases:
  eng: {language: eng, method: resampling, model: *small, judge: *small}

cluster:
  hardware: {device: cpu, precision: float64}
  model: {encoder: *small, layer: 1}
  training: {epochs: 1, batch_size: 16}

cluster_sweeps:
  eng:
    method: resampling
    trials: 2
    max_train: 16
    learning_rate: [0.0001, 0.001]
    warmup: [0, 0.3]
    batch_size: [8, 16]
    epochs: [1, 2]
    lora_rank: [0, 4]
    setting: [none, negatives, both]

perspectives:
  claims: {file: data/sample/claims/claims.csv, kind: ratings, answers: data/sample/claims/ratings.csv, method: resampling}

scoring:
  claims:
    folder: data/claims
    estimates: {file: data/claims/estimates.csv, max_pairs: 40}
    estimator: {encoder: *small, layers: [5, 6], instructed: null, subject_dimensions: 24, stance_dimensions: 8}
    negations: {file: data/claims/negations.csv, max_pairs: 6}
    max_overlap: 0.9
    source: made-up ratings

signals: {}

scorers:
  default: {signals: [estimates], parent: estimates}
  estimates: {signals: [estimates], calibration: none}

benchmarks:
  own-sentiment:
    data: data/measured/transfer_sentiment.csv
    pair_features: data/measured/pair_features.csv
    extras: [mtvec, wikipedia]
    expect: {pairs: 240}
  own-parsing:
    data: data/measured/transfer_parsing.csv
    pair_features: data/measured/pair_features.csv
    extras: []  # mtvec's 512 columns take a minute; `full` has those rows
    expect: {pairs: 240}

tuned:
  benchmarks: [own-sentiment]
  ablations: [langrank+prag]
