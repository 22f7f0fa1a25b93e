title: A small book
repository: https://example.org/small
url: https://example.org/book
metrics:
  score: higher
sources:
  paper: {value: 125 ms, title: A paper, url: "https://example.org/paper", checked: 2026-09-01}
