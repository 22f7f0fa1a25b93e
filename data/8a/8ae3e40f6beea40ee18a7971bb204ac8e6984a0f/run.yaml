format: 1
evidence: measured
keys:
  date: "2026-12-25T10:54:37Z"
  experiment: kernels
  session: "2026-12-25-1047"
  source_commit: b2ab1b8916f559d86135e77b5c401f8fe31e4506
files:
  - path: plan.yaml
    size: 2657
    sha256: "9b218c02f9a97699eeeaed68e631e71c99945430290a671608e739cc423722c0"
  - path: journal.jsonl
    size: 15213
    sha256: e1b413da30e459c140687b8df7b2fc51f81bd22f426484ce66c1d239a8b02b7d
    reader: journal
    reader_version: 1
    companion: output.log
    digest: e3df697196c0113667c4c42de1920ebf90ef35da95f73657c786f6988d5d88d4
  - path: output.log
    size: 6418
    sha256: deb9a6736e2daed3321d7ccc1417b071ad2c6726d08362589117cdf7c0cd1e8a
