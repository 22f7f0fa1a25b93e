format: 1
evidence: measured
keys:
  date: "2026-12-25T19:05:52Z"
  experiment: speed
  session: "2026-12-25-1904"
  source_commit: "826c9057f41280d6def1ec354ce9bd3ffede38d3"
files:
  - path: plan.yaml
    size: 2658
    sha256: b81a376fd5383e7fcf9a07062aa486c4a6b9443f90d2ed100a20e0b1edca0b4a
  - path: journal.jsonl
    size: 37839
    sha256: "6bbc3a7ada6fc07c1e7c19bb76e3791238c6217a2b9dd4912a8085721236656a"
    reader: journal
    reader_version: 1
    companion: output.log
    digest: "802999f72d9a37b6597f144923eca6c8c0a53abbc78c9d0079b06722fc99e0e5"
  - path: output.log
    size: 1604
    sha256: c31245f1566cc014d6317fe59f841024ddd29d98d5b6438257fc86f0823d29f8
