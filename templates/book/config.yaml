title: Benchmarks
lang: en

# Commits on the run pages link here.
# repository: https://example.org/you/project

# Which way is better, for a metric whose unit does not say.
# metrics:
#   score: higher
