# shellcheck shell=bash
# What other programs, and other builds, do while a site is built.
# shellcheck source=tests/many.sh
. "$TESTS/many.sh"

# Gives the next build a chart to draw.
new_chart() {
    chapter a Chart --- "$(block chart 'x: config' "type: $1")"
}

small_book() {
    new_book
    collect_accel
    new_chart bar
    chapter z Last 'superseded: {why: Slow, by: a.md}' --- Text.
}

# A file that has only just changed is not known by its stamp.
build_settled() {
    sleep 0.03
    ok build
}

is_as_afresh() {
    rm -rf .benchbook "$SCRATCH/fresh"
    ok build --out "$SCRATCH/fresh"
    diff -r "$SCRATCH/fresh" "${1:-_site}"
}

test_a_chapter_edited_after_it_was_read_shows_in_the_next_build() {
    small_book
    while_drawing "cp -p site/z.md ../z && sed s/Text/Test/ ../z 1<> site/z.md && touch -r ../z site/z.md"
    build_settled
    has _site/z.html Text.
    while_drawing true
    build_settled
    has _site/z.html Test.
    is_as_afresh
}

# The last chapter is known by its stamp, and is read only after the first wave's chart is drawn.
test_a_chapter_edited_before_it_is_read_fails_the_build() {
    small_book
    for n in $(seq 256); do echo Text. > "site/m$n.md"; done
    build_settled
    new_chart dots
    rm _site/z.html
    cp -r _site "$SCRATCH/before"
    while_drawing 'sed -i s/Last/Lost/ site/z.md'
    fails 'site/z.md: this changed while the site was being built' build
    diff -r "$SCRATCH/before" _site
    while_drawing true
    ok build
    has _site/z.html Lost
    has _site/all-chapters.html Lost
}

test_an_edit_of_the_search_index_does_not_pass_into_the_next() {
    small_book
    local index=_site/search-index.js harm
    for harm in "sed s/Text/Test/ $index > ../index && cat ../index 1<> $index" ": > $index"; do
        new_chart bar
        build_settled
        new_chart dots
        while_drawing "$harm"
        fails "$index: this changed while the site was being built" build
        has "$ERR" 'with 1 error'
        while_drawing true
        ok build
        is_as_afresh
    done

    # What takes the file's name leaves its contents alone.
    build_settled
    new_chart box
    while_drawing "sed -i s/Text/Test/ $index"
    ok build
    while_drawing true
    ok build
    has "$ERR" "$index: warning: this was changed"
    is_as_afresh
}

# The first build makes the folder and holds it while two more start. Then it ends as gnuplot does.
builds_at_once() {
    local out=$SCRATCH/new/site first others=() pid status=0
    small_book
    mkfifo ../drawing
    while_drawing "[ -z \"\$FIRST\" ] || { echo > ../drawing && sleep 0.3 && exit $1; }"
    FIRST=yes benchbook build --out "$out" &
    first=$!
    read -r < ../drawing
    for _ in 1 2; do
        benchbook build --out "$out" &
        others+=($!)
    done
    wait "$first" || status=$?
    equal "$status" "$1"
    for pid in "${others[@]}"; do wait "$pid"; done
    equal "$(ls -A "$SCRATCH/new")" site
    is_as_afresh "$out"
}

test_builds_wait_for_one_that_replaces_the_folder() {
    builds_at_once 0
}

test_builds_wait_for_one_that_removes_the_folder() {
    builds_at_once 1
}

test_a_file_put_into_a_new_folder_survives() {
    small_book
    while_drawing 'echo mine > _site/CNAME'
    ok build
    while_drawing true
    rm _site/CNAME
    is_as_afresh
}

test_a_new_folder_may_have_any_name() {
    small_book
    ok build
    local out long
    long=$(printf 'x%.0s' {1..250})
    # The first cannot be renamed over, and the second leaves no room for the stage's name beside it.
    for out in dot/. "$long" slash/; do
        ok build --out "$SCRATCH/new/$out"
        diff -r _site "$SCRATCH/new/$out"
    done

    # As kill -9 leaves it between the two renames.
    mkdir "$SCRATCH/new/killed"
    put "$SCRATCH/new/.killed.benchbook-stage/.git/half.html" half
    ok build --out "$SCRATCH/new/killed"
    diff -r _site "$SCRATCH/new/killed"
    equal "$(find "$SCRATCH/new" -name '*-stage')" ''
}
