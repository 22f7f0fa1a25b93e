# shellcheck shell=bash

built_book() {
    new_book
    collect_accel
    put site/a.md '# A' '{{ median(config=kvm) }}'
    put site/old/b.md '# B'
    ok build
}

# Names, inodes and times: equal only if no file was written.
snapshot() {
    find _site -type f -printf '%p %i %T@\n' | sort
}

test_a_failed_build_leaves_the_site_intact() {
    built_book
    local before
    before=$(snapshot)
    rm site/old/b.md
    put site/new.md fine
    put site/a.md '{{ median(config=kvm) -> 9 s }}'
    fails site/a.md:1: build
    equal "$(snapshot)" "$before"
}

test_only_changed_files_are_written() {
    built_book
    snapshot > "$SCRATCH/before"
    ok build
    snapshot | cmp - "$SCRATCH/before"
    echo more >> site/old/b.md
    ok build
    equal "$(snapshot | comm -23 - "$SCRATCH/before" | cut -d ' ' -f 1 | LC_ALL=C sort | xargs)" \
        '_site/.benchbook-files _site/old/b.html _site/old/b.md _site/search-index.js'
    (cd _site && sha256sum --quiet -c .benchbook-files)
}

test_foreign_files_survive() {
    built_book
    put _site/CNAME example.org
    put _site/old/notes.txt mine
    echo edited >> _site/old/b.md
    rm site/old/b.md
    ok build
    has "$ERR" 'old/b.md: warning'
    equal "$(cd _site && echo CNAME* old/*)" 'CNAME old/b.md old/notes.txt'

    put _site/c.html mine
    put site/c.md text
    fails 'c.html: benchbook did not write this' build
    equal "$(cat _site/c.html)" mine
    [ ! -e _site/c.md ]
}

test_stale_files_make_way() {
    built_book
    rm -r site/old
    put site/old 'now a file'
    ok build
    cmp site/old _site/old
    rm site/old
    put site/old/b.md 'a folder again'
    echo edited >> _site/a.html
    ok build
    has _site/old/b.html 'a folder again'
    lacks _site/a.html edited
}

test_the_list_cannot_reach_outside() {
    built_book
    put "$SCRATCH/away/keep" mine
    ln -s "$SCRATCH/away" _site/link
    local hash name
    hash=$(sha256sum < "$SCRATCH/away/keep" | cut -c 1-64)
    for name in ../../../away/keep "$SCRATCH/away/keep" link/keep; do
        echo "$hash  $name" >> _site/.benchbook-files
    done
    ok build
    put site/link/new.md text
    fails 'link: benchbook did not write this' build
    equal "$(ls "$SCRATCH/away")" keep
}

# A build that is killed halfway leaves its stage, a list of both sites, and some files of each.
test_an_interrupted_build_is_recovered() {
    built_book
    put site/a.md changed
    put site/c.md new
    ok build --out "$SCRATCH/next"
    sort -u _site/.benchbook-files "$SCRATCH/next/.benchbook-files" -o _site/.benchbook-files
    cp "$SCRATCH"/next/{a.html,c.html} _site
    put _site/.benchbook-stage/3 half
    rm -r site/c.md site/old
    put site/a.md 'changed again'
    ok build
    lacks "$ERR" warning
    ok build --out "$SCRATCH/fresh"
    diff -r _site "$SCRATCH/fresh"
}

test_some_folders_are_refused() {
    built_book
    local folder
    for folder in . site site/out data/x templates .git/x site/../data; do
        fails 'the output folder' build --out $folder
    done
    rm -r _site
    mkdir "$SCRATCH/away"
    ln -s "$SCRATCH/away" _site
    fails 'symbolic link' build
    equal "$(ls -A "$SCRATCH/away")" ''
    fails 'symbolic link' build --out "../${PWD##*/}/_site"

    # One outside the book is the user's own, however it is named.
    ln -s away "$SCRATCH/link"
    ok build --out "$(realpath --relative-to=. "$SCRATCH")/link"
    has "$SCRATCH/away/index.html" '<html'
}

test_files_are_copied_but_not_through_links() {
    built_book
    printf '\211PNG\r\n\0' > site/old/p.png
    ok build
    cmp site/old/p.png _site/old/p.png
    put "$SCRATCH/secret" text
    ln -s "$SCRATCH/secret" site/leak.txt
    ln -s "$SCRATCH/secret" site/leak.md
    put site/a.html clash
    put site/runs clash
    exits 1 build
    has "$ERR" 'site/leak.txt: this is a symbolic link' 'site/leak.md: this is a symbolic link' \
        'would both write a.html' 'would both write runs'
}

test_two_clones_build_the_same_bytes() {
    built_book
    # shellcheck disable=SC2016
    put site/c.md --- 'title: Cả hai' --- '{{ ratio(config=tcg,' 'config=kvm) }}' \
        '```{table}' 'rows: config' '```' '```{chart}' 'type: bar' 'x: config' '```'
    put site/figure.svg '<svg xmlns="http://www.w3.org/2000/svg">' '</svg>'
    put templates/style.css 'a {' '}'
    git add site templates
    git commit -qm 'Write chapters'
    git clone -q . "$SCRATCH/one"
    git clone -q -c core.autocrlf=true . "$SCRATCH/far away/two"
    TZ=UTC LC_ALL=C ok -C "$SCRATCH/one" build
    git -C "$SCRATCH/far away/two" commit -q --allow-empty -m 'Move HEAD'
    TZ=Asia/Kathmandu LC_ALL=de_DE.UTF-8 ok -C "$SCRATCH/far away/two" build
    diff -r "$SCRATCH/one/_site" "$SCRATCH/far away/two/_site"
}
