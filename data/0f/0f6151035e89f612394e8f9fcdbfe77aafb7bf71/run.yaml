format: 1
evidence: measured
keys:
  date: "2026-12-25T10:53:51Z"
  experiment: runtimes
  session: "2026-12-25-1047"
  source_commit: b2ab1b8916f559d86135e77b5c401f8fe31e4506
files:
  - path: plan.yaml
    size: 2601
    sha256: "57cb817ef4ae6eedf5c8a54b0cfcffdfd612bdb0e46237b87c1c308314bfeb37"
  - path: journal.jsonl
    size: 85957
    sha256: "605a7bcfa3aa7eb76bec78915d2fe86f2adc80e587e29e6b423067d6ae506da0"
    reader: journal
    reader_version: 1
    companion: output.log
    digest: "5985e66ebe9a308156304e99246d0949310d67051437ec5e2483564b62cfebc9"
  - path: output.log
    size: 3389
    sha256: "81deef61f28faf82b1adadfc9674c2bc6ec87e690a836b58d922e430b23ce237"
