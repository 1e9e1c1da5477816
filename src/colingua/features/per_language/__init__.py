"""The steps that turn one language's files into what its pairs are computed from."""
