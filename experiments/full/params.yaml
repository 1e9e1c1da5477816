# Features measured from raw public corpora. The shared settings are in ../../params.yaml.

name: full
downloads: [corpora, sun-2021]
published_features: []

measure:
  features: {published: downloads/sun-2021/features}

languages:  # a block takes what it doesn't name from the first one
  ces: &usual
    corpus: [ntrex.txt, flores.txt]  # translations of the same news and wiki text in every language
    parallel: {ntrex: ntrex.txt, flores: flores.txt}
    tagger: crf
    treebank: [dev.conllu]
    test_treebank: test.conllu
    dictionaries: [muse.txt]
    wordnet: {english: wordnet-english.tab, own: wordnet.tab}
    induce_from: {english: tatoeba-english.txt, own: tatoeba.txt}
    folder: downloads/corpora/ces
    area: East Europe
    second_corpus: [sentiment-small.txt, tatoeba.txt]
  ara:
    <<: *usual
    folder: downloads/corpora/ara
    area: Middle East
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
    treebank: [test.conllu]  # its only file, so the last fifth is held out
    test_treebank: null
  deu:
    <<: *usual
    folder: downloads/corpora/deu
    area: West Europe
    second_corpus: [parsing.txt, sentiment-small.txt, tatoeba.txt]
    idioms: idioms.ttl
  eng:
    <<: *usual
    folder: downloads/corpora/eng
    area: West Europe
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
    idioms: idioms.ttl
    dictionaries: []
    wordnet: null
    induce_from: null
  fas:
    <<: *usual
    folder: downloads/corpora/fas
    area: Middle East
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
  fra:
    <<: *usual
    folder: downloads/corpora/fra
    area: West Europe
    second_corpus: [parsing.txt, sentiment-small.txt, tatoeba.txt]
  hin:
    <<: *usual
    folder: downloads/corpora/hin
    area: South Asia
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
    treebank: [test.conllu]  # its only file, so the last fifth is held out
    test_treebank: null
  jpn:
    <<: *usual
    folder: downloads/corpora/jpn
    area: East Asia
    second_corpus: [parsing.txt, sentiment-small.txt, tatoeba.txt]
    tagger: fugashi
  kor:
    <<: *usual
    folder: downloads/corpora/kor
    area: East Asia
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
    tagger: mecab
  nld:
    <<: *usual
    folder: downloads/corpora/nld
    area: West Europe
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
  pol:
    <<: *usual
    folder: downloads/corpora/pol
    area: East Europe
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
  rus:
    <<: *usual
    folder: downloads/corpora/rus
    area: East Europe
    second_corpus: [sentiment.txt, tatoeba.txt]
  spa:
    <<: *usual
    folder: downloads/corpora/spa
    area: West Europe
    second_corpus: [sentiment.txt, tatoeba.txt]
  tam:
    <<: *usual
    folder: downloads/corpora/tam
    area: South Asia
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
    treebank: [dev.conllu, train.conllu]
  tur:
    <<: *usual
    folder: downloads/corpora/tur
    area: Middle East
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
    treebank: [train.conllu]
  zho:
    <<: *usual
    folder: downloads/corpora/zho
    area: East Asia
    second_corpus: [parsing.txt, sentiment.txt, tatoeba.txt]
    tagger: jieba

# The authors' transfer scores, with our LCR, LTQ and ESD in place of theirs.
benchmarks:
  sun-sentiment:
    folder: downloads/sun-2021
    scores: {file: scores.xlsx, sheet: SA Results, last_row: 17, scale: 100}
    texts: sentiment
    sizes: {ces: 54540, deu: 56333, fra: 20771, jpn: 21095}  # their texts are not among the downloads
    pair_features: results/pair_features.csv
    extras: [mtvec, wikipedia]
    expect: {pairs: 240}
  sun-parsing:
    folder: downloads/sun-2021
    scores: {file: scores.xlsx, sheet: DEP Results, last_row: 17}
    texts: parsing
    sizes: {ces: 102993, rus: 48814, spa: 28492}
    pair_features: results/pair_features.csv
    extras: [mtvec]  # the parser had no pretrained model
    expect: {pairs: 240}

tuned: {benchmarks: [], ablations: []}
