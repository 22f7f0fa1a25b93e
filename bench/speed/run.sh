#!/usr/bin/env bash
# usage: bench/speed/run.sh BENCHBOOK DIR [--publish]
#
# Generates the workloads in DIR, times benchbook beside its peers with bench/speed.yaml, and prints
# the ratios. The run is stored in a book in DIR or, with --publish, committed to this one.
set -euo pipefail
benchbook=$(realpath "$1")
SPEED=$(realpath -m "$2")
PATH=$(dirname "$benchbook"):$(dirname "$(realpath "$0")"):$PATH
export SPEED BENCHBOOK_SESSION=${BENCHBOOK_SESSION:-$(date -u +%Y-%m-%d-%H%M)}
cd "$(dirname "$0")/../.."

# copy FROM TO
copy() {
    rm -rf "${SPEED:?}/$2"
    git clone -q --no-hardlinks "$SPEED/$1" "$SPEED/$2"
}

generate() {
    echo 'generating the workloads' >&2
    mkdir -p "$SPEED/gnuplot" "$SPEED/go"
    bench/speed/book.sh "$benchbook" "$SPEED/book" 1000
    bench/speed/book.sh "$benchbook" "$SPEED/large" 10000
    bench/speed/book.sh "$benchbook" "$SPEED/charts" 500
    copy charts no-charts
    # shellcheck disable=SC2016
    sed -i 's/^```{table}/```{chart}/; s/^rows: config/x: config/' "$SPEED"/charts/site/c*.md
    # shellcheck disable=SC2016
    sed -i '/^```{table}/,/^```$/d' "$SPEED"/no-charts/site/c*.md
    copy book edited
    copy book audited
    for side in 1 2; do
        awk -v side=$side -f bench/speed/go.awk > "$SPEED/go/$side.txt"
    done
    awk -f bench/speed/gnuplot.awk > "$SPEED/gnuplot/charts.gp"
    touch "$SPEED/generated"
}

[ -z "$(find bench/speed -newer "$SPEED/generated" 2>&1)" ] || generate
git -C "$SPEED/edited" checkout -q site
benchbook -C "$SPEED/edited" build
benchbook -C "$SPEED/audited" build
bench/speed/hugo.sh "$SPEED/audited" "$SPEED/hugo"

if [ "${3-}" != --publish ]; then
    rm -rf "$SPEED/report"
    git init -q "$SPEED/report"
    mkdir "$SPEED/report/bench"
    cp -r bench/speed bench/speed.yaml "$SPEED/report/bench"
    cd "$SPEED/report"
    git config user.name benchmark
    git config user.email benchmark@example.org
    benchbook init 2> /dev/null
    git add bench
    git commit -qm 'Add the plan'
fi
benchbook run bench/speed.yaml > /dev/null

of() {
    echo "median(experiment=speed session=$BENCHBOOK_SESSION benchmark=$1 metric=${2:-time})"
}

# row WORK OURS PEER THEIRS TARGET
row() {
    local theirs=absent ratio=- verdict=-
    if [[ ! $3 =~ ^(Hugo|benchstat)$ ]] || command -v "${3,}" > /dev/null; then
        theirs=$(benchbook eval "$4")
        ratio=$(benchbook eval "($2) / ($4)")
        verdict=$(benchbook eval "($2) / ($4) <= $5" | sed 's/true/met/; s/false/MISSED/')
    fi
    printf '%-24s %10s  %-11s %10s %7s %7s  %s\n' "$1" "$(benchbook eval "$2")" "$3" "$theirs" "$ratio" "$5" "$verdict"
}

printf '%-24s %10s  %-22s %6s %7s\n' work benchbook peer ratio 'at most'
row 'cold build' "$(of cold)" Hugo "$(of hugo)" 0.75
row 'cold build, memory' "$(of cold memory)" Hugo "$(of hugo memory)" 0.5
row 'rebuild after an edit' "$(of rebuild)" Hugo "$(of hugo)" 0.15
row 'diff' "$(of diff)" benchstat "$(of benchstat)" 0.33
row 'diff, memory' "$(of diff memory)" benchstat "$(of benchstat memory)" 1
row '500 charts add' "$(of charts) - $(of no-charts)" gnuplot "$(of gnuplot)" 2
row 'ten times the book' "$(of large)" 'cold build' "$(of cold)" 12
row 'ten times, memory' "$(of large memory)" 'cold build' "$(of cold memory)" 10
row 'ten times, warm eval' "$(of eval)" limit '0.2 s' 1
row 'audit' "$(of audit)" 'cold build' "$(of cold)" 2
