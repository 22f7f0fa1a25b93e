# shellcheck shell=bash
# Many writers: at once in one repository, and in several clones.

pids=()

start() {
    "$BENCHBOOK" "$@" > /dev/null &
    pids+=($!)
}

all_succeed() {
    local pid
    for pid in "${pids[@]}"; do wait "$pid"; done
}

test_eight_collects_beside_a_build() {
    new_book
    put ../a.csv 'time (s)' 1 2
    for i in {1..8}; do
        start collect ../a.csv --experiment "e$i"
        [ $((i % 4)) != 0 ] || start build
    done
    all_succeed
    equal "$(git status --porcelain)$(git rev-list --count HEAD)" 9
    ok list --json
    json '[.[].n]' '[2,2,2,2,2,2,2,2]'
}

test_eight_collects_of_one_file_in_linked_worktrees() {
    new_book
    git worktree add -q ../linked
    put ../a.csv 'time (s)' 1 2
    for _ in {1..4}; do
        start collect ../a.csv --experiment e --here
        start -C ../linked collect ../a.csv --experiment e --here
    done
    all_succeed
    for tree in linked book; do
        cd ../$tree || return
        equal "$(git status --porcelain)$(git rev-list --count HEAD)" 2
    done
    git merge -q --no-edit linked
    is 'count(session=all)' 2
}

# pulls OPTION: three clones feed one book.
pulls() {
    local clone
    new_book
    git clone -q --bare . ../hub
    put ../shared.csv 'time (s)' 1 2
    put ../probed.csv 'time (s)' 3 4 5
    for clone in a b c; do
        git clone -q ../hub ../$clone
        put ../$clone.csv 'time (s)' 7
        ok -C ../$clone collect ../shared.csv --experiment shared
        ok -C ../$clone collect ../probed.csv --experiment probed --fact installed.qemu=$clone
        ok -C ../$clone collect ../$clone.csv --experiment $clone
    done
    ok -C ../b run --experiment measured --samples 2 true
    for clone in a b c; do
        git -C ../$clone pull -q --no-edit "$1"
        git -C ../$clone push -q
    done
    git pull -q ../hub main
    is 'count(experiment=shared session=all)' 2
    is 'count(experiment=probed session=all)' 3
    is 'count(experiment=measured metric=time)' 2
    for clone in a b c; do
        ok eval "median(experiment=$clone)" --json
        json '.sources[].commit' "$(git log --format=%H --grep="^Collect $clone.csv")"
    done
    ok audit
}

test_clones_merge() {
    pulls --no-rebase
}

test_clones_rebase() {
    pulls --rebase
}
