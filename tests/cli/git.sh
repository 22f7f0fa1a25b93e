# shellcheck shell=bash
# How collect commits, and the commit behind a number.

declare -A added

# add NAME: collects an experiment of that name, and notes the commit.
add() {
    put "$SCRATCH/$1.csv" 'time (s)' 1.5
    ok collect "$SCRATCH/$1.csv" --experiment "$@"
    added[$1]=$(git rev-parse HEAD)
}

# Each experiment leads to the commit that collected it.
credited() {
    local name
    for name in "$@"; do
        ok eval "median(experiment=$name)" --json
        json '.sources[].commit' "${added[$name]}"
    done
}

hook() {
    put ".git/hooks/$1" '#!/bin/sh' "${@:2}"
    chmod +x ".git/hooks/$1"
}

test_only_the_run_is_committed() {
    new_book
    add earlier --no-commit
    put staged.txt one
    git add staged.txt
    echo two >> staged.txt
    echo '# mine' >> config.yaml
    local before
    before=$(git status --porcelain -uall)
    add a
    equal "$(git status --porcelain -uall)" "$before"
    equal "$(git show :staged.txt)" one
    equal "$(git show --format= --name-only | sed 's|data/../[0-9a-f]*/||' | xargs)" \
        '.gitattributes a.csv run.yaml'
}

test_a_failing_hook_leaves_the_run_uncommitted() {
    new_book
    hook pre-commit 'echo not today; exit 1'
    put ../a.csv 'time (s)' 1.5
    fails 'not today' collect ../a.csv --experiment a --here
    equal "$(git status --porcelain)" '?? data/'
    rm .git/hooks/pre-commit
    # shellcheck disable=SC2016
    hook commit-msg 'echo Checked-by: hook >> "$1"'
    ok collect ../a.csv --experiment a --here
    ok collect ../a.csv --experiment a --here
    equal "$(git rev-list --count HEAD)" 2
    equal "$(git log --format=%B | grep -c Checked-by)" 1
    equal "$(git status --porcelain)" ""
    is 'count(experiment=a)' 1
}

test_a_hook_cannot_alter_a_raw_file() {
    new_book
    hook pre-commit 'sed -i s/1.5/9.5/ data/*/*/*.csv'
    add a
    has "$ERR" 'put back'
    credited a
    equal "$(git status --porcelain)" ""
}

test_a_hook_that_stages_its_changes_is_reported() {
    new_book
    hook pre-commit 'sed -i s/1.5/9.5/ data/*/*/*.csv' 'git add data'
    put ../a.csv 'time (s)' 1.5
    fails 'hook changed' collect ../a.csv --experiment a
    ok eval 'median(experiment=a)' --json
    json '[.value, .sources[].commit]' '[1.5,null]'
    rm .git/hooks/pre-commit
    git reset -q --soft HEAD^
    add a
    credited a
    equal "$(git status --porcelain)" ""
}

test_signing() {
    new_book
    put ../sign '#!/bin/sh' 'cat > /dev/null' 'printf "\n[GNUPG:] SIG_CREATED \n" >&2' \
        'printf -- "-----BEGIN PGP SIGNATURE-----\n\nfake\n-----END PGP SIGNATURE-----\n"'
    chmod +x ../sign
    git config commit.gpgsign true
    git config gpg.program "$SCRATCH/work/sign"
    add a
    git cat-file commit HEAD > ../commit
    has ../commit gpgsig
    credited a
    git config gpg.program false
    fails sign collect "$SCRATCH/a.csv" --experiment b
}

test_no_rule_alters_or_omits_a_raw_file() {
    git config --global core.autocrlf true
    new_book
    put .gitignore '*.log' data/ '*.yaml' .gitattributes
    put .gitattributes '* text=auto' '*.log text eol=crlf ident filter=upper'
    git config --global filter.upper.clean 'tr a-z A-Z'
    git add -f .gitignore .gitattributes
    git commit -qm rules
    printf 'time (s)\r\n1.5\r\n' > ../dos.log
    printf 'time (s)\n2.5\n' > ../unix.log
    ok collect ../dos.log ../unix.log --experiment e
    git clone -q . ../clone
    cd ../clone || return
    cmp data/*/*/dos.log ../dos.log
    cmp data/*/*/unix.log ../unix.log
    ok eval 'count(experiment=e)' --json
    json '[.value, (.sources[].commit | length)]' '[2,40,40]'
    ok build
}

test_a_rule_that_outranks_the_runs_own_is_reported() {
    new_book
    put .git/info/attributes '*.log text'
    printf 'time (s)\r\n1.5\r\n' > ../dos.log
    fails info/attributes collect ../dos.log --experiment e
    equal "$(git rev-list --count HEAD)" 1
}

test_merges_in_both_orders() {
    new_book
    add base
    git checkout -qb side
    add theirs
    git checkout -q main
    add ours
    git branch before
    git merge -q --no-edit side
    credited base ours theirs
    git checkout -q side
    git merge -q --no-edit before
    add later
    credited base ours theirs later
}

test_an_octopus_merge() {
    new_book
    local name
    for name in a b c; do
        git checkout -qb $name main
        add $name
    done
    git checkout -q main
    git merge -q --no-ff --no-edit a b c
    credited a b c
}

test_both_sides_add_one_run() {
    new_book
    git branch side
    GIT_COMMITTER_DATE=2090-01-02T00:00:00Z add a
    git checkout -q side
    GIT_COMMITTER_DATE=2090-01-01T00:00:00Z add a
    git branch before
    git merge -q --no-edit main
    credited a
    git checkout -q main
    git merge -q --no-edit before
    credited a
    is 'count(experiment=a)' 1
}

test_a_linked_worktree() {
    new_book
    add a
    git worktree add -q ../linked
    cd ../linked || return
    add b
    credited a b
    equal "$(git rev-parse main)" "${added[a]}"
}

test_a_book_in_a_sub_folder_that_moves() {
    git init -q
    git commit -qm first --allow-empty
    new_book 'docs/my [book]'
    add a
    credited a
    json '.sources[].file | startswith("data/")' true
    cd ../.. || return
    git mv 'docs/my [book]' report
    git commit -qm move
    cd report || return
    add b
    credited a b
    git mv config.yaml data site ..
    cd .. || return
    git commit -qm 'move to the top'
    credited a b
}

test_a_move_merged_with_a_new_run() {
    git init -q
    new_book old
    add a
    git checkout -qb side
    add b
    git checkout -q main
    cd .. || return
    git mv old new
    git commit -qm move
    git merge -q --no-commit side || true
    if [ -d old/data ]; then cp -r old/data new && rm -r old; fi
    git add -A
    git commit -qm merge
    cd new || return
    credited a b
}

test_uncommitted_runs() {
    new_book
    add a --no-commit
    git add data
    ok eval 'median(experiment=a)' --json
    json '.sources[] | [.commit, (.blob | length)]' '[null,40]'
    has "$ERR" uncommitted
    ok list
    has "$OUT" uncommitted
    ok trace 'median(experiment=a)'
    has "$OUT" uncommitted
    git commit -qm 'by hand'
    added[a]=$(git rev-parse HEAD)
    credited a
    rm -rf .git
    ok list
    has "$OUT" uncommitted
    fails 'git init' collect "$SCRATCH/a.csv" --experiment b
}

test_a_shallow_clone() {
    new_book
    add a
    add b
    git clone -q --depth 1 "file://$PWD" ../clone
    cd ../clone || return
    fails shallow build
    fails 'git fetch --unshallow' eval 'median(experiment=a)'
    git fetch -q --unshallow
    credited a b
}
