# shellcheck shell=bash
# shellcheck source=tests/many.sh
. "$TESTS/many.sh"

# Builds, and holds the status, the messages and the folder to those of a copy that has no cache.
build_as_afresh() {
    local status=0 twin=$SCRATCH/twin
    rm -rf "$twin"
    cp -a . "$twin"
    rm -rf "$twin/.benchbook"
    (cd "$twin" && benchbook build) 2> "$SCRATCH/afresh" || status=$?
    exits "$status" build
    diff "$SCRATCH/afresh" "$ERR"
    diff -r "$twin/_site" _site
}

edit_text() { echo "Word $RANDOM." >> "site/plain$((RANDOM % 2 + 1)).md"; }
edit_title() { sed -i "s/^title: Figures.*/title: Figures $RANDOM/" site/figures.md; }
edit_heading() { sed -i "s/^# Within/& $RANDOM/" site/part/untitled.md; }
edit_order() { sed -i "s/^order: .*/order: -$RANDOM/" site/figures.md && chapter ahead Ahead "order: -$RANDOM" ---; }
edit_add() { chapter "new$RANDOM" New --- 'See [](old.md).'; }
edit_rename() { mv site/*3.md "site/moved${RANDOM}3.md"; }
edit_remove() { rm -f site/new*.md site/ahead.md; }
edit_numbering() { sed -i "s/^## Same/&\n\n$FENCE{table}\nrows: config\ncaption: More\n$FENCE\n/" site/figures.md; }
edit_image() { echo "<!-- $RANDOM -->" >> site/dot.svg; }
edit_template() { put templates/number.md "{{{text}}} $RANDOM"; }
edit_words() { put templates/lang/en.yaml "numbered_figure: Plate $RANDOM {n}"; }
edit_config() { sed -i "s/^title: .*/title: Book $RANDOM/" config.yaml; }
edit_output() { sed -i s/Text/Test/ _site/part/untitled.html _site/search-index.js; }
edit_lose_output() { rm -r _site/typed.md _site/runs; }

edit_runs() {
    put "$SCRATCH/more.csv" 'config,time (s)' "kvm,1.$RANDOM" "tcg,9.$RANDOM"
    ok collect "$SCRATCH/more.csv" --experiment accel --fact kernel=6.12.4 --date 2026-09-11 --session first --no-commit
    local run
    run=$(git ls-files --others data | grep run.yaml)
    build_as_afresh
    git add data
    git commit -qm Add
    build_as_afresh
    ok retract "${run%/*}" --why noise
}

edit_and_fail() {
    cp site/figures.md "$SCRATCH/figures.md"
    sed -i 's/id: bars/id: rods/' site/figures.md
    edit_text
    build_as_afresh
    has "$ERR" 'site/refers.md:6: nothing in site/figures.md has the id'
    cp "$SCRATCH/figures.md" site/figures.md
}

# Each kind of edit once, in an order that SEED picks.
test_any_edit_builds_as_afresh() {
    many_chapters 3
    ok build
    has "$ERR" 'fails its audit' 'cannot read'
    RANDOM=${SEED:-1}
    local edit order=()
    for edit in $(compgen -A function edit_); do order+=("$RANDOM $edit"); done
    for edit in $(printf '%s\n' "${order[@]}" | sort -n | cut -d ' ' -f 2); do
        echo "$edit"
        "$edit"
        build_as_afresh
    done
    ok build --out "$SCRATCH/empty"
    diff -r "$SCRATCH/empty" _site
}

# In a long book, a page shows only its neighbours.
test_far_chapters_follow_an_edit() {
    many_chapters 3
    for n in $(seq 10 50); do put "site/page$n.md" "# Page $n"; done
    ok build
    for edit in edit_heading edit_order edit_remove; do
        "$edit"
        build_as_afresh
    done
}

test_an_edit_that_keeps_size_and_time_is_seen() {
    many_chapters 3
    ok build
    ok build
    for file in site/part/untitled.md _site/plain1.md; do
        cp -p $file "$SCRATCH/before"
        sed 's,Text,Test,; s,Plain,Plaid,' "$SCRATCH/before" > $file
        touch -r "$SCRATCH/before" $file
    done
    build_as_afresh
    has _site/part/untitled.html Test.
    has "$ERR" '_site/plain1.md: warning: this was changed'
}

test_a_damaged_cache_changes_nothing() {
    many_chapters 3
    ok build
    cp -a .benchbook "$SCRATCH/stale"
    edit_title
    ok build
    cp "$SCRATCH"/stale/* .benchbook
    build_as_afresh
    sed -i 's/Figures/Fixtures/; s/stroke/strike/' .benchbook/*
    edit_text
    build_as_afresh
    truncate -s -9 .benchbook/*
    build_as_afresh
}

test_unchanged_charts_are_not_redrawn() {
    many_chapters 3
    put "$SCRATCH/bin/gnuplot" '#!/bin/sh' \
        "[ \"\$1\" = --version ] && exec cat '$SCRATCH/version'" \
        "grep '^set terminal' \"\$2\" >> '$SCRATCH/drawn'" "exec '$(command -v gnuplot)' \"\$@\""
    chmod +x "$SCRATCH/bin/gnuplot"
    PATH=$SCRATCH/bin:$PATH
    draws() {
        : > "$SCRATCH/drawn"
        ok build
        equal "$(wc -l < "$SCRATCH/drawn")" "$1"
    }
    echo one > "$SCRATCH/version"
    draws 1
    edit_title
    edit_config
    draws 0
    block chart 'x: config' 'type: dots' >> site/figures.md
    draws 1
    echo two > "$SCRATCH/version"
    draws 2
}

# The second chapter is written after the first one's chart, which is its own too, has been drawn.
test_another_gnuplot_redraws_every_page() {
    new_book
    collect_accel
    for name in a z; do chapter $name Chart --- "$(block chart 'x: config')"; done
    for n in $(seq 256); do echo Text. > "site/m$n.md"; done
    ok build
    put "$SCRATCH/bin/gnuplot" '#!/bin/sh' "[ \"\$1\" = --version ] && exec echo other" \
        "'$(command -v gnuplot)' \"\$@\" && sed -i 's/M[0-9.]*,/M12.345,/' ./*.svg"
    chmod +x "$SCRATCH/bin/gnuplot"
    PATH=$SCRATCH/bin:$PATH
    ok build
    has _site/a.html M12.345,
    has _site/z.html M12.345,
}

test_the_cache_loses_a_removed_chart() {
    many_chapters 1
    ok build
    cp .benchbook/charts "$SCRATCH/charts"
    chapter dots Dots --- "$(block chart 'x: config' 'type: dots')"
    ok build
    rm site/dots.md
    ok build
    cmp .benchbook/charts "$SCRATCH/charts"
}

test_a_pulled_purge_leaves_no_quote_in_the_cache() {
    new_book
    put "$SCRATCH/secret.txt" '$ cat key' hunter2
    ok collect "$SCRATCH/secret.txt" --experiment leak --transcript key
    put site/leak.md "$(block transcript 'name: key')"
    git clone -q . "$SCRATCH/clone"
    cp site/leak.md "$SCRATCH/clone/site"
    ok -C "$SCRATCH/clone" build
    has "$SCRATCH/clone/.benchbook/site" hunter2
    ok retract data/*/* --purge --why 'a secret'
    cd "$SCRATCH/clone" || return
    git pull -q
    is 1 1
    if grep -rs hunter2 .benchbook; then die 'the cache quotes the purged file'; fi
}

test_the_cache_is_no_output_folder() {
    new_book
    fails "lies within the book's .benchbook/" build --out .benchbook/site
}

# gnuplot holds the build up, and then interrupts it.
test_long_work_shows_progress_and_can_be_interrupted() {
    many_chapters 3
    # shellcheck disable=SC2016
    put "$SCRATCH/bin/gnuplot" '#!/bin/sh' '[ "$1" = --version ] || sleep 0.6' '[ -z "$END" ] || kill $PPID' \
        "exec '$(command -v gnuplot)' \"\$@\""
    chmod +x "$SCRATCH/bin/gnuplot"
    PATH=$SCRATCH/bin:$PATH
    END=now exits 143 build
    [ ! -e _site ] || die "an interrupted build left a folder"
    lacks "$ERR" $'\r'
    script -qec 'benchbook build' /dev/null > "$OUT"
    has "$OUT" $'\r\033[K' $'\033[Ksite/typed.md'
}
