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

sweep:
  trials: 20
  inner_folds: 5
  space:
    trees: {low: 20, high: 200, log: true}
    leaves: {low: 2, high: 32, log: true}
    learning_rate: {low: 0.02, high: 0.3, log: true}
    min_rows_per_leaf: {low: 2, high: 30, log: true}
    feature_share: {low: 0.4, high: 1.0}

tolerance: {map: 1.0, ndcg: 1.0, regret: 0.25}  # how much worse a pull request may make any result

# ---- The default experiment ----

name: default
downloads: [sun-2021]
published_features: [sun-2021]
languages: {}
measure: {}

benchmarks:
  sun-sentiment:
    folder: downloads/sun-2021
    scores: {file: scores.xlsx, sheet: SA Results, last_row: 17, scale: 100}
    texts: sentiment
    sizes: {ces: 54540, deu: 56333, fra: 20771, jpn: 21095}
    pair_features: build/published/sun-2021.parquet
    expect: {pairs: 240}

tuned:
  benchmarks: [sun-sentiment]
  ablations: [langrank+prag]
