format: 1
evidence: measured
keys:
  date: "2026-12-25T10:49:41Z"
  experiment: emulation
  session: "2026-12-25-1047"
  source_commit: b2ab1b8916f559d86135e77b5c401f8fe31e4506
files:
  - path: plan.yaml
    size: 2553
    sha256: cff0e3217fd7c83c5654d3e6baa7b074656b8cbae527b3ee001064642105721c
  - path: journal.jsonl
    size: 22523
    sha256: "04c44ad7b86c834e32223d180f51e208152c15b85bf809a0c8557acc304c44e6"
    reader: journal
    reader_version: 1
    companion: output.log
    digest: d35aff423f7a6054737fd232164e3bc7472147e9d3fef413b243360888e8be1f
  - path: output.log
    size: 4805
    sha256: "34ed9b1f698a9a5bcaf0df47df4f7974b2d5bfe52fdb3764fe2907903e7bfa83"
