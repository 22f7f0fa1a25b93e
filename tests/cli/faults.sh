# shellcheck shell=bash disable=SC2016,SC2154
# kill -9 and a full disk, at any moment of each command that writes.

# shellcheck source=tests/faults.sh
. "$TESTS/faults.sh"

STORED='data/[0-9a-f]{2}/[0-9a-f]{40}/[^/]*'

start() {
    new_book
    collect_accel
    run=$(cat "$OUT")
}

# counts TEXT...: the sizes of the book's series of times are as one of the texts has them.
counts() {
    ok list metric=time --json
    local found
    found=$(jq -r '[.[].n] | sort | join(",")' "$OUT")
    [[ " $* " == *" $found "* ]] || die "the series have $found samples"
}

check_collect() {
    would_add "$STORED" 0 3
    counts 5,5 2,5,5
    again "$@"
    counts 2,5,5
    settled 3
}

test_collect() {
    start
    put ../new.csv 'time (s)' 1 2
    sweep check_collect collect ../new.csv --experiment new
}

# Each sample but the one under way is there, and none twice.
check_run() {
    local begun kept
    would_add "$STORED" 0 5
    counts 5,5 {1,2,3},5,5
    begun=$(wc -l < ../begun)
    again run --recover
    ok list metric=time --json
    kept=$(jq '[.[] | select(.keys.experiment == "e").n] | add // 0' "$OUT")
    [ "$kept" = "$begun" ] || [ "$kept" = $((begun - 1)) ] || die "$kept of $begun were kept"
    [ "$kept" = 0 ] || [ "$kept" = 3 ] || grep -qx 'interrupted: "true"' data/*/*/run.yaml
    settled $((kept ? 3 : 2))
}

test_run() {
    start
    touch ../begun
    sweep check_run run --experiment e --samples 3 'echo >> ../begun; echo $$'
}

check_amend() {
    would_add "$STORED" 0 2
    counts 5,5
    again "$@"
    is 'count(config=kvm disk=ssd)' 5
    settled 3
}

test_amend() {
    start
    sweep check_amend amend "$run" --why typo --label disk=ssd
}

check_purge() {
    would_add "$STORED" 0 2 3
    counts 2,5,5 2
    again "$@"
    equal "$(find data -name times.csv)" ''
    counts 2
    settled 4
}

test_retract() {
    start
    put ../new.csv 'time (s)' 1 2
    ok collect ../new.csv --experiment new
    sweep check_purge retract "$run" --why secret --purge
}

check_build() {
    would_add '_site/.*' 0
    cmp -s _site/index.html ../old/index.html || cmp _site/index.html ../new/index.html
    ok "$@"
    diff -r _site ../new
}

test_build() {
    start
    put site/old.md '# Old'
    ok build
    cp -r _site ../old
    rm site/old.md
    put site/new.md '# New' '{{ median(config=kvm) }}'
    git add -A
    git commit -qm Write
    ok build --out ../new
    sweep check_build build
}

check_create() {
    would_add a.tar.gz 0 1
    [ ! -e a.tar.gz ] || cmp a.tar.gz ../a.tar.gz
    ok "$@"
    cmp a.tar.gz ../a.tar.gz
    [ ! -e .a.tar.gz.new ]
}

test_archive_create() {
    start
    ok archive create ../a.tar.gz
    sweep check_create archive create a.tar.gz
}

check_restore() {
    if [ ! -e ../back/config.yaml ] || [ -e ../back/.benchbook-restoring ]; then
        ok "$@"
    fi
    cd ../back || return
    counts 5,5
    settled 1
}

test_archive_restore() {
    start
    ok archive create ../a.tar.gz
    mkdir ../back
    sweep check_restore archive restore ../a.tar.gz ../back
}

check_import() {
    git --no-optional-locks status --porcelain -uall > "$SCRATCH/status"
    lacks "$SCRATCH/status" incoming
    counts 2 2,5,5
    again "$@"
    counts 2,5,5
    settled 3
}

test_archive_import() {
    new_book other
    collect_accel
    ok archive create ../a.tar.gz
    cd ..
    new_book
    put ../new.csv 'time (s)' 1 2
    ok collect ../new.csv --experiment new
    sweep check_import archive import ../a.tar.gz
}
