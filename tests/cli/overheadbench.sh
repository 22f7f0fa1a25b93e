# shellcheck shell=bash

# overhead STATUS ARG...: runs the overheadbench that was built beside benchbook.
overhead() {
    BENCHBOOK=${BENCHBOOK%/*}/overheadbench exits "$@"
}

# calls NAME ARG...: how many such system calls it makes.
calls() {
    strace -c -o "$SCRATCH/calls" -e "trace=$1" overheadbench "${@:2}" > /dev/null
    awk -v name="$1" '$NF == name { print $4 }' "$SCRATCH/calls"
}

test_prints_a_line_for_each_bench_that_benchbook_reads() {
    overhead 0 --iters 2
    equal "$(sed -E 's/metric=[0-9]+\.[0-9]{2,} /N /' "$OUT")" "bench=syscall N unit=ns/call
bench=mem N unit=GB/s
bench=io N unit=ops/s"
    equal "$(ls -A)" ""
    cp "$OUT" "$SCRATCH/results.txt"
    new_book
    ok collect "$SCRATCH/results.txt" --experiment overhead
    ok list --json
    json '[.[] | select(.median > 0) | .keys.benchmark] | sort' '["io","mem","syscall"]'
}

test_makes_exactly_the_calls_that_it_counts() {
    equal "$(calls fsync --bench io --iters 50)" 50
    equal "$(calls fsync --bench io)" 200
    equal "$(calls getpid --bench syscall --iters 1234)" 1234
    equal "$(calls fsync --bench syscall --iters 5)" ""
}

# With passes optimised away, the rate would be beyond what any one core can read.
test_reads_the_memory_in_every_pass() {
    overhead 0 --bench mem --iters 32
    awk -F '[= ]' '{ rate = $4 } END { exit !(rate > 0 && rate < 150) }' "$OUT" || die "$(cat "$OUT")"
}

test_is_static() {
    readelf -l "$(command -v overheadbench)" > "$OUT"
    has "$OUT" LOAD
    lacks "$OUT" INTERP
}

test_warns_on_tmpfs_only() {
    cd /dev/shm || return
    overhead 0 --bench io --iters 1
    has "$ERR" warning tmpfs
    has "$OUT" bench=io
    cd "$TESTS/../bench" || return
    overhead 0 --bench io --iters 1
    [ "$(stat -f -c %T .)" = tmpfs ] || lacks "$ERR" warning
}

test_wrong_usage_exits_2() {
    local words
    for words in '--bench disk' --bench '--iters 0' '--iters -1' '--iters 5x' --iters= \
        '--iters 99999999999999999999' --fast io; do
        # shellcheck disable=SC2086
        overhead 2 $words
        has "$ERR" usage:
        equal "$(cat "$OUT")" ""
    done
    overhead 0 --help
    has "$OUT" usage:
}

test_a_failed_bench_exits_1_and_prints_no_result() {
    (
        ulimit -v 65536
        overheadbench --iters 1 > "$OUT" 2> "$ERR" || echo $? > status
    )
    equal "$(cat status)" 1
    has "$ERR" 'cannot allocate'
    has "$OUT" bench=syscall bench=io
    lacks "$OUT" bench=mem

    mkdir gone
    cd gone || return
    rmdir ../gone
    overhead 1 --bench io
    has "$ERR" 'cannot make a file'
    lacks "$OUT" bench=
}
