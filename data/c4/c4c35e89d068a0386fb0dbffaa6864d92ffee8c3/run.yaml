format: 1
evidence: measured
keys:
  date: "2026-12-25T10:47:46Z"
  experiment: ladder
  session: "2026-12-25-1047"
  source_commit: b2ab1b8916f559d86135e77b5c401f8fe31e4506
files:
  - path: plan.yaml
    size: 4338
    sha256: eb8d7f5aae5519301b63370ad5eea4146cb54662e75df5193855ba7f8942b297
  - path: journal.jsonl
    size: 28933
    sha256: a2affbe03415742c979488d89108079cb05a8500ba0d4ba6961014ea093ce367
    reader: journal
    reader_version: 1
    companion: output.log
    digest: "5d0d81a5af0139673151e7413ab620db06c125078fded1f2d743b0db3f506d2c"
  - path: output.log
    size: 7674
    sha256: f4762f8a2037d3610297b268ffa5eba2505f9f243e5c8da43819a307f1503b72
