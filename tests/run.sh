#!/usr/bin/env bash
# usage: tests/run.sh BINARY TEST...
#
# A TEST is a cmocka program, or a script whose test_* functions each run in a new folder with the
# helpers of tests/lib.sh. ONLY=PATTERN picks functions by name. Ends with "N passed, N failed".
set -u

tests=$(cd "$(dirname "$0")" && pwd)
binary=$(realpath "$1")
shift
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT

run_program() {
    local log=$1 program=$2 status=0
    "$program" > "$log" 2>&1 || status=$?
    grep '^\[ *OK \]' "$log" | sed 's/.*/pass/' > "$log.result"
    if [ "$status" != 0 ] || [ ! -s "$log.result" ]; then
        echo fail >> "$log.result"
        printf 'FAIL %s\n%s\n' "$program" "$(grep -v '^\[ *\(RUN\|OK\) *\]' "$log")"
    fi
}

run_function() {
    local log=$1 script=$2 name=$3
    mkdir "$log.d"
    # shellcheck disable=SC2016
    if BENCHBOOK=$binary TESTS=$tests SCRATCH=$log.d timeout 600 \
        bash -c '. "$TESTS/lib.sh"; . "$1"; "$2"' test "$script" "$name" > "$log" 2>&1 < /dev/null
    then
        echo pass > "$log.result"
    else
        echo fail > "$log.result"
        printf 'FAIL %s %s\n%s\n' "${script#"$tests"/}" "$name" "$(tail -n 40 "$log" | sed 's/^/    /')"
    fi
    chmod -R u+rwX "$log.d"
    rm -rf "$log.d"
}

count=0
start() {
    while [ "$(jobs -rp | wc -l)" -gt "${JOBS:-2}" ]; do
        wait -n
    done
    count=$((count + 1))
    "$1" "$results/$count" "${@:2}" &
}

for test in "$@"; do
    if [[ $test != *.sh ]]; then
        start run_program "$test"
        continue
    fi
    while read -r name; do
        start run_function "$(realpath "$test")" "$name"
    done < <(sed -n 's/^\(test_[a-z0-9_]*\)().*/\1/p' "$test" | grep -- "${ONLY:-}")
done
wait

passed=$(cat "$results"/*.result | grep -c pass)
failed=$(cat "$results"/*.result | grep -c fail)
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
