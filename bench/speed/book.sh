#!/usr/bin/env bash
# usage: bench/speed/book.sh BENCHBOOK DIR CHAPTERS
#
# Generates a book of made-up samples. Each chapter has 10 KB of text, 20 live numbers and a table of
# 10 rows, and a run of its own with 100 samples in a commit of its own.
set -euo pipefail
benchbook=$(realpath "$1") book=$(realpath -m "$2") chapters=$3
here=$(dirname "$(realpath "$0")")
export GIT_AUTHOR_NAME=benchmark GIT_AUTHOR_EMAIL=benchmark@example.org
export GIT_COMMITTER_NAME=$GIT_AUTHOR_NAME GIT_COMMITTER_EMAIL=$GIT_AUTHOR_EMAIL

# Each run is synced to the disk, so this is many times quicker in memory.
work=$(mktemp -d -p /dev/shm 2> /dev/null || mktemp -d)
trap 'rm -rf "$work"' EXIT
git init -q "$work/book"
cd "$work/book"
"$benchbook" init 2> /dev/null
# With an address it has a feed and a sitemap, as Hugo's site does.
echo 'url: https://example.org/' >> config.yaml
mkdir results
awk -v chapters="$chapters" -f "$here/book.awk"
"$benchbook" collect results --experiment speed --each --no-commit --labels-from '{suite}.csv' \
    --date 2026-01-01 --session 2026-01-01 --fact kernel=6.12.4 --fact cpu=generated > /dev/null 2>&1
rm -r results

# A `collect` for each run would take minutes.
find data -type f -printf '%h %p %s\n' | sort | awk -v branch="$(git symbolic-ref HEAD)" '
    $1 != run {
        run = $1
        printf "commit %s\ncommitter benchmark <benchmark@example.org> %d +0000\n", branch, 1767225600 + ++count
        printf "data <<END\nCollect run %d\nEND\n", count
        if (count == 1) printf "from %s^0\n", branch
    }
    {
        printf "M 644 inline %s\ndata %d\n", $2, $3
        while ((getline line < $2) > 0) print line
        close($2)
    }' | git fast-import --quiet
git reset -q
git add config.yaml site
git -c gc.auto=0 commit -qm 'Write the chapters'
git gc -q
rm -rf "$book"
mv "$work/book" "$book"
