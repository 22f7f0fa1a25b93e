#!/bin/sh
# benchstat has no --version, but a Go program holds that of its module.
program=$(command -v benchstat) || exit 0
grep -a -o -m 1 'mod.golang.org/x/perf.[^[:space:]]*' "$program" | tr '\t' ' ' | sed 's/^mod/benchstat of/'
