#!/bin/sh
# Compares the time that `benchbook run` and `hyperfine -N` report for `true`, taking turns.
set -eu
benchbook=$(cd "$(dirname "$0")/.." && pwd)/build/benchbook
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$work"
"$benchbook" init 2> /dev/null
for turn in 1 2 3 4 5 6; do
    hyperfine -N --warmup 20 --runs 500 --export-json ".git/$turn.json" true > /dev/null 2>&1
    "$benchbook" collect ".git/$turn.json" --experiment hyperfine --session one > /dev/null 2>&1
    "$benchbook" run --experiment benchbook --session one --warmups 20 --samples 500 true > /dev/null 2>&1
done
ours='experiment=benchbook metric=time'
theirs='experiment=hyperfine metric=time'
echo "benchbook run: $("$benchbook" eval "median($ours)")"
echo "hyperfine -N:  $("$benchbook" eval "median($theirs)")"
echo "ratio:         $("$benchbook" eval "ratio($ours, $theirs)")"
