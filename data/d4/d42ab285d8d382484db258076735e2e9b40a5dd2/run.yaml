format: 1
evidence: measured
keys:
  date: "2026-12-25T16:27:28Z"
  experiment: speed
  session: "2026-12-25-1627"
  source_commit: c052ac4e7bc8d5660c9e1115ecc291c076a62d8c
files:
  - path: plan.yaml
    size: 2157
    sha256: b935f244e40d915a1d90b80522aedcda7052ca6195663e9dfa005bbf0ce0f026
  - path: journal.jsonl
    size: 25434
    sha256: "23346a99463ae3898eec534b16ca39eeb3141302c527996e8765d6e4d16efaa7"
    reader: journal
    reader_version: 1
    companion: output.log
    digest: "44fbbbebc3ebbff13222090ee3e3a150b9762434211d49fccb87c24cd8755dd1"
  - path: output.log
    size: 606
    sha256: d3f435f1dbd8eaad7f8170ffc84a480594b204a168c83759d5bbd5292d3b6727
