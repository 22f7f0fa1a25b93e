#!/bin/sh
# Times gzip at four levels with hyperfine, and collects the result into this book.
set -eu
book=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$work"
seq 1 1000000 > numbers.txt
hyperfine -N --warmup 2 --runs 15 --export-json gzip.json \
    --parameter-list level 1,3,6,9 'gzip -{level} -c numbers.txt'
"$book/build/benchbook" -C "$book" collect "$work/gzip.json" --experiment gzip --here \
    --fact "gzip=$(gzip --version | sed -n '1s/.* //p')" --source-commit HEAD
