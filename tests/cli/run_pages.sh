# shellcheck shell=bash

# follow EXTENSION: sets `page` and `anchor` to where the first number of site/sub/a.md leads.
follow() {
    local url
    url=$(grep -o "\.\./runs/[0-9a-f]*\.$1#[a-z0-9.]*" "_site/sub/a.$1" | sed -n 1p)
    page=_site/sub/${url%#*}
    anchor=${url#*#}
}

test_a_number_leads_to_its_samples_and_commit() {
    new_book
    printf 'title: T\nrepository: https://example.org/me/book\n' > config.yaml
    collect_accel
    put site/sub/a.md '{{ median(config=tcg) }}'
    ok build
    local commit extension
    commit=$(git rev-parse HEAD)
    for extension in md html; do
        follow $extension
        grep -A 1 "id=\"$anchor\"" "$page" | grep -q config=tcg
        has "$page" "https://example.org/me/book/commit/$commit" 11.4 'line 8' tcg,2,11.40 \
            "$(git hash-object "$SCRATCH/times.csv")" "$(TZ=UTC git log -1 --date=format-local:%FT%TZ --format=%cd)"
        has "_site/sub/a.$extension" "/commit/$commit"
    done
    has "$page" 'href="#file.1.8"' 'id="file.1.8">tcg,2,11.40'
    follow md
    has "$page" '| kernel | 6.12.4 | declared |' '| cpu | *unknown* |' 'Source commit: *unknown*'
    cmp _site/runs/*/times.csv.txt "$SCRATCH/times.csv"
    lacks _site/sub/a.html †
}

test_an_uncommitted_run_is_marked() {
    new_book
    collect_accel --no-commit
    put site/sub/a.md '{{ median(config=tcg) }}'
    ok build
    has _site/sub/a.html '</a><sup class="uncommitted"' 'not committed'
    has _site/sub/a.md ')†' 'Commit: **uncommitted**'
    follow html
    has "$page" '>uncommitted<'
}

test_each_series_shows_its_own_facts_and_failures() {
    new_book
    put t.csv 'name,kernel,status,time (ms)' '<b>|x,6.1,warmup,9' '<b>|x,6.1,ok,1.2345678' \
        '<b>|x,6.1,failed,7' 'y,6.12,ok,3'
    ok collect t.csv --experiment e
    put site/sub/a.md '{{ median(kernel=6.1) }}'
    ok build
    follow md
    has "$page" '| kernel | *differs by series* |' '| kernel | 6.1 | read from the file |' \
        '| 9 | warm-up' '| 1.2345678 | ok' '| 7 | dropped: ' '1 ok, 1 warm-up, 1 dropped' '\<b\>\|x'
    follow html
    lacks "$page" '<b>'
}

test_a_huge_run_is_capped_and_says_so() {
    new_book
    { echo 'status,time (ms)'; seq -f 'ok,%g.5' 5000; echo failed,77777; } > t.csv
    ok collect t.csv --experiment e
    put site/sub/a.md '{{ median() }}'
    ok build
    follow html
    has "$page" '5000 ok' 'Not all of these samples' 'Only the start' '>77777<'
    lacks "$page" 4999.5 '#file.1.5002'
    equal "$(grep -c $'\tms\t' _site/runs/*.samples.txt)" 5001
    cmp _site/runs/*/t.csv.txt t.csv
    has "$page" 'See every sample'
    lacks "$page" 'benchbook export'
}

test_the_text_of_samples_is_capped_too() {
    new_book
    { echo 'config,time (ms)'; seq -f 'a,%.0f' 200000; echo b,1.5; } > t.csv
    ok collect t.csv --experiment e
    put site/sub/a.md '{{ median(config=a) }}'
    ok build
    follow html
    has "$page" '200000 ok' 'See more of them' 'benchbook export'
    lacks "$page" 'See every sample'
    has _site/runs/*.samples.txt '# the first 100000 of 200000 samples' $'1.5\tms'
    equal "$(grep -c $'\tms\t' _site/runs/*.samples.txt)" 100001
}
