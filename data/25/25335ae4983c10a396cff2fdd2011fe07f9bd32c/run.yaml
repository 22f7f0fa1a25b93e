format: 1
evidence: measured
keys:
  date: "2026-12-25T10:50:35Z"
  experiment: nesting
  session: "2026-12-25-1047"
  source_commit: b2ab1b8916f559d86135e77b5c401f8fe31e4506
files:
  - path: plan.yaml
    size: 3682
    sha256: "63ae3565e140f9a82ebeef9c8b040d558fa92b467fa2a7a5339dd74cfe09d82f"
  - path: journal.jsonl
    size: 14078
    sha256: "7baac077371ad9a27fb4b78d56fd3195a24aa7daf8d8b4daad80a95ccd025f0a"
    reader: journal
    reader_version: 1
    companion: output.log
    digest: "518ef615274fd6b18d8bf21d88006cb653ae64081d7240a48c1a1fc891c753e9"
  - path: output.log
    size: 7824
    sha256: bf5995299c0f5a4a8919c8e3fdc64a4ad5366681cc777df28750f25f54656aae
