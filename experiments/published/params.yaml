# Other groups' transfer scores and features. The shared settings are in ../../params.yaml.

name: published
demonstration: false
downloads: [sun-2021]
published_features: [sun-2021]
languages: {}
measure: {}
compare_with: []
grids: {}
datasets: {}

benchmarks:
  sun-sentiment:
    data: downloads/sun-2021
    scores: {file: scores.xlsx, sheet: SA Results, last_row: 17, scale: 100}
    texts: sentiment
    sizes: {ces: 54540, deu: 56333, fra: 20771, jpn: 21095}  # their texts are not among the downloads
    pair_features: build/published/sun-2021.parquet
    extras: [mtvec, wikipedia]
    expect: {pairs: 240}
  sun-parsing:
    data: downloads/sun-2021
    scores: {file: scores.xlsx, sheet: DEP Results, last_row: 17}
    texts: parsing
    sizes: {ces: 102993, rus: 48814, spa: 28492}
    pair_features: build/published/sun-2021.parquet
    extras: [mtvec]  # the parser had no pretrained model
    expect: {pairs: 240}
  sun-controlled:
    data: downloads/sun-2021
    scores: {file: scores.xlsx, sheet: SA Controlled, last_row: 17, scale: 100}
    texts: controlled
    sizes: {tam: 417}  # too small to be sampled down
    pair_features: build/published/sun-2021.parquet
    expect: {pairs: 240}
    case: {target: tur, sources: [ara, jpn, kor]}

tuned:
  benchmarks: [sun-sentiment, sun-parsing]
  ablations: [langrank, langrank+prag]
