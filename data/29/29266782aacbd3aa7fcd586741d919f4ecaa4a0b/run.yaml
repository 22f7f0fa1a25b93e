format: 1
evidence: imported
keys:
  date: "2026-12-25T09:34:52Z"
  experiment: gzip
  source_commit: fc3b6f5f28cfcce577a2021fc0a48116911c78c5
facts:
  probed:
    arch: x86_64
    container: docker
    cpu: "AMD EPYC"
    cpu_count: 2
    hypervisor: kvm
    kernel: "7.3.0-fc-v793"
    memory_total: "24 GiB"
    os: linux
  declared:
    gzip: "1.12"
readings:
  probed:
    cpu_mhz: 2445
    load_average: "5.90"
    memory_free: "23278 MiB"
files:
  - path: gzip.json
    size: 3670
    sha256: f1e825233ad6b767d5e7f26a922e369132cacf29d6c30cdf84de44eddfccce6d
    reader: hyperfine
    reader_version: 1
    digest: "8a532326612345ffcf1036c4c008c5d3d543efd4645da76af73414be8d452aa0"
