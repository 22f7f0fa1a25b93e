# shellcheck shell=bash
# The cache of runs and history changes no output, whatever happens to the book or to the cache.

# timings DATE ROW...: collects rows of config,time and sets RUN and FOLDER.
timings() {
    put "$SCRATCH/t.csv" 'config,time (s)' "${@:2}"
    ok collect "$SCRATCH/t.csv" --experiment e --date "$1"
    RUN=$(cat "$OUT")
    FOLDER=data/${RUN:0:2}/$RUN
}

# A file that has only just changed is read again each time.
warm_up() {
    sleep 0.03
    benchbook list > /dev/null 2>&1 || true
}

say() {
    benchbook "$@" 2>&1 || echo "exit $?"
}

briefly() {
    say export --format json
    say eval 'median(experiment=e config=a)' --json
}

at_length() {
    briefly
    say list --json
    say trace 'median(experiment=e config=a session=all)'
    say diff experiment=e --by config --json
    say history --json
    say eval 'median(confg=a)'
}

# agrees [QUESTIONS]: the answers are those of a book that can have no cache.
agrees() {
    "${1:-briefly}" > "$SCRATCH/warm"
    mv .benchbook "$SCRATCH/cache"
    touch .benchbook
    "${1:-briefly}" > "$SCRATCH/cold"
    rm .benchbook
    mv "$SCRATCH/cache" .benchbook
    diff "$SCRATCH/cold" "$SCRATCH/warm"
    warm_up
}

small_book() {
    new_book
    timings 2026-01-01 a,1.5 b,3.5
    timings 2026-02-01 a,2.5 b,7.5
    warm_up
}

cache_files() {
    stat -c '%n %i %z' .benchbook/*
}

test_only_what_changed_is_read_again() {
    small_book
    equal "$(git status --porcelain)" ''
    cache_files > "$SCRATCH/before"
    is 'median(config=a)' '2.50 s'
    cache_files | diff "$SCRATCH/before" -
    timings 2026-03-01 a,4.5
    is 'median(config=a)' '4.50 s'
    equal "$(cache_files | grep -vxFf "$SCRATCH/before" | cut -d ' ' -f 1 | xargs)" \
        ".benchbook/history .benchbook/runs-${RUN:0:1}"

    rm -r .benchbook
    ok audit
    ok archive create "$SCRATCH/a.tar.gz"
    [ ! -e .benchbook ]
}

test_changes_to_the_runs() {
    small_book
    ok run --experiment r --samples 2 'echo hello'
    ok collect "$SCRATCH/t.csv" --experiment f --key config --no-commit
    agrees
    git add -A
    git commit -qm 'Commit a run'
    agrees
    ok amend "$RUN" --label disk=ssd --why 'it was left out'
    agrees
    ok retract "$RUN" --why 'a backup ran'
    agrees
    timings 2026-03-01 a,4.5 b,5.5
    warm_up
    timings 2026-03-01 a,4.5 b,5.5 a,4.75
    agrees at_length
    is 'count(experiment=e config=a)' 2
    rm -r "$FOLDER"
    agrees
    is 'count(experiment=e config=a)' 1
}

test_a_purge_leaves_no_copy() {
    small_book
    timings 2026-03-01 a,4.5 hunter2,5.5
    warm_up
    grep -rq hunter2 .benchbook
    ok retract "$RUN" --purge --why 'a secret'
    [ ! -e .benchbook ]
    warm_up
    agrees
    if grep -r hunter2,5.5 .benchbook; then die 'the cache has the purged file'; fi
}

test_changes_to_the_history() {
    small_book
    git checkout -q -b side HEAD~
    agrees
    timings 2026-03-01 a,4.5
    agrees
    git checkout -q -b merged
    git merge -q --no-edit main
    agrees
    git checkout -q side
    git rebase -q main
    agrees
    git commit -q --amend -m 'Another subject'
    agrees
    git rm -q -r --cached "$FOLDER"
    git commit -qm 'Forget a run'
    agrees
    has "$SCRATCH/warm" uncommitted
    git add -A
    git commit -qm 'Bring it back'
    agrees at_length
    git rev-parse HEAD > .git/shallow
    fails shallow list
}

test_tampering_is_seen() {
    small_book
    local file
    for file in t.csv run.yaml; do
        cp -p "$FOLDER/$file" "$SCRATCH/kept"
        tr 2 3 < "$SCRATCH/kept" 1<> "$FOLDER/$file"
        touch -r "$SCRATCH/kept" "$FOLDER/$file"
        fails "$FOLDER/$file" eval 'median(config=a)'
        fails "$FOLDER/$file" build
        agrees
        cp -p "$SCRATCH/kept" "$FOLDER/$file"
        warm_up
    done
    for file in "$FOLDER/t.csv" "$FOLDER" "${FOLDER%/*}" data; do
        mv "$file" "$SCRATCH/moved"
        ln -s "$SCRATCH/moved" "$file"
        fails 'symbolic link' eval 'median(config=a)'
        rm "$file"
        mv "$SCRATCH/moved" "$file"
        warm_up
    done
    is 'median(config=a)' '2.50 s'
}

# The book is assembled before the cached runs' stamps are known, and again if one of them differs.
test_a_second_load_says_everything_once() {
    small_book
    local first=$FOLDER
    timings 2026-03-01 a,4.5
    ok amend "$RUN" --label disk=ssd --why 'it was left out'
    warm_up
    touch "$first/t.csv"
    agrees
    echo a,9 >> "$FOLDER/t.csv"
    touch "$first/t.csv"
    agrees
    has "$SCRATCH/warm" "$FOLDER/t.csv"
}

test_a_bad_cache_changes_nothing() {
    small_book
    briefly > "$SCRATCH/right"
    local harm file
    # shellcheck disable=SC2016
    for harm in 'rm "$1"' 'truncate -s 0 "$1"' 'truncate -s -9 "$1"' 'echo more >> "$1"' \
        'LC_ALL=C sed -i "s/2026-0/2027-0/; s/Collect/Corrupt/" "$1"' 'cp config.yaml "$1"' \
        'rm "$1"; mkfifo "$1"' 'ln -sf ../config.yaml "$1"; ln -s ../config.yaml "$1.new"' \
        'rm "$1"; mkdir "$1"'; do
        for file in .benchbook/*; do sh -c "$harm" - "$file"; done
        briefly | diff "$SCRATCH/right" -
    done

    rm -r .benchbook
    mkdir "$SCRATCH/elsewhere"
    ln -s "$SCRATCH/elsewhere" .benchbook
    briefly | diff "$SCRATCH/right" -
    equal "$(ls -A "$SCRATCH/elsewhere")" ''

    rm .benchbook
    (ulimit -f 0 && briefly) | diff "$SCRATCH/right" -
    for file in 1 2 3; do briefly > "$SCRATCH/$file" & done
    wait
    for file in 1 2 3; do diff "$SCRATCH/right" "$SCRATCH/$file"; done
    equal "$(git status --porcelain)" ''
}
