# shellcheck shell=bash
# shellcheck source=tests/blocks.sh
. "$TESTS/blocks.sh"

set_up() {
    new_book
    collect_accel
    collect_places
}

# refuses TEXT OPTION...
refuses() {
    page table "select: experiment=places" "${@:2}"
    fails "$1" build
}

test_statistics() {
    set_up
    page table 'select: experiment=accel' 'rows: config' 'baseline: kvm' \
        'show: [samples, median, range, ratio, p, p50]' 'caption: What *it* costs'
    build_page
    rows '| config | Samples | Median | Range | Ratio | p | p50 |' \
        '| --- | --- | ---: | ---: | ---: | ---: | ---: |' \
        '| kvm | 1.50, 1.55, 1.58, 1.49, 1.52 s | 1.52 s | 1.49–1.58 s | 1.00× | – | 1.52 s |' \
        '| tcg | 11.0, 11.4, 10.7, 10.5, 11.1 s | 11.0 s | 10.5–11.4 s | 7.24× | 0.00794 | 11.0 s |'
    has _site/page.html '<figcaption>What <em>it</em> costs</figcaption>'
    equal "$(jq -c '[length, (map(.line) | unique)]' _site/page.numbers.json)" '[19,[3]]'
    numbers_recompute

    # With no options, the rows are whatever tells the series apart.
    page table 'select: experiment=accel'
    build_page
    has "$OUT" '| config | n | Median | Range |' '| tcg | 5 | 11.0 s | 10.5–11.4 s |'
}

test_pivots() {
    set_up
    # A pivot: a unit for each column, a dash where nothing ran, and the failure told.
    page table 'select: experiment=places' 'rows: benchmark' 'columns: env' \
        'order: [guest, host, container]' 'labels: {guest: KVM guest, benchmark: Test}'
    build_page
    rows '| Test | KVM guest | host | container |' '| --- | ---: | ---: | ---: |' \
        '| boot | 1.62 s | 0.810 s | 910 ms |' '| io | 6.30 s | 2.10 s | – |'
    has "$OUT" 'left out of these figures: 1 (io · KVM guest).'
    numbers_recompute

    page table 'select: experiment=places' 'rows: benchmark' 'columns: env' 'baseline: host' \
        'order: {env: [host, guest], benchmark: [io]}'
    build_page
    rows '| benchmark | host: Median | guest: Median | guest: Ratio |' '| --- | ---: | ---: | ---: |' \
        '| io | 2.10 s | 6.30 s | 3.00× |' ''
}

test_expressions() {
    set_up
    # Expressions see the row's keys, and may tell apart the series that the row does not.
    page table 'select: experiment=places' 'rows: benchmark' 'show:' \
        '  - Cost: median(env=guest) - median(env=host)' \
        '  - {title: Apart, expr: "not overlap(env=guest, env=host)"}' \
        '  - Times: round(ratio(env=guest, env=host), 1)'
    build_page
    rows '| boot | 0.810 s | true | 2.0× |' '| io | 4.20 s | true | 3.0× |'
    has "$OUT" 'left out of these figures: 1 (io · env=guest).'
    numbers_recompute

    page table 'select: experiment=accel' 'baseline: kvm' 'show:' '  Extra: median(@row) - median(@baseline)'
    build_page
    has "$OUT" '| tcg | 9.48 s |'
    numbers_recompute
}

test_versions_sort_and_a_dropped_column_needs_no_note() {
    set_up
    page table 'select: experiment=places benchmark=io' 'rows: kernel' 'show: [median, dropped]'
    build_page
    rows '| 6.9 | 6.30 s | 1 |' '| 6.12 | 2.10 s | 0 |'
    lacks "$OUT" 'left out'
}

test_one_session() {
    set_up
    # A later session that lacks one of the series does not leak into the table.
    put later.csv 'config,time (s)' kvm,3
    ok collect later.csv --experiment accel --fact kernel=6.12.4 --date 2026-09-12
    page table 'select: experiment=accel' 'show: median'
    build_page
    rows '| kvm | 1.52 s |' '| tcg | 11.0 s |'
    numbers_recompute
    page table 'select: experiment=accel' 'show: median' 'order: [kvm]' 'labels: [KVM]'
    build_page
    has "$OUT" '| KVM | 3.00 s |'
    page table 'select: experiment=accel session=all' 'rows: config' 'columns: session'
    build_page
    rows '| kvm | 1.52 s | 3.00 s |' '| tcg | 11.0 s | – |'
    numbers_recompute
}

test_odd_series() {
    new_book
    # Reported ranges, series with no usable sample, and more samples than a cell can hold.
    put odd.csv case,value,status 'span,0.15–0.30 s,ok' 'dead,1 s,failed' many,{1..60}' ms',ok
    ok collect odd.csv --experiment odd
    page table 'select: experiment=odd'
    build_page
    rows '| span | – | – | 150–300 ms |' '| dead | 0 | – | – |'
    page table 'select: experiment=odd case=many' 'show: samples'
    build_page
    has "$OUT" '49.0, 50.0 ms … (n = 60)'
}

test_bad_options() {
    set_up
    refuses 'site/page.md:3: ' 'rows: benchmark'
    has "$ERR" 'differ in env (host, container, guest)' 'never pooled'
    refuses 'site/page.md:5: ' 'rows: benchmrk'
    has "$ERR" 'did you mean benchmark'
    refuses 'did you mean guest' 'order: [host, gest]'
    refuses twice 'order: [host, host]'
    refuses 'did you mean guest' 'labels: {gest: Guest}'
    refuses 'same length' 'labels: [a, b]'
    refuses 'did you mean median' 'show: [meidan]'
    refuses 'the table has none' 'show: [ratio]'
    refuses 'did you mean host' 'baseline: hots'
    refuses 'already in use' 'rows: env' 'columns: env'
    refuses 'cut short' 'show: [{title: T, expr: ratio(env=guest, env=host)}]'
    refuses 'has no title' 'show: [median(env=host)]'
}

test_caption_shares_the_session() {
    set_up
    put "$SCRATCH/later.csv" 'config,time (s)' kvm,3
    ok collect "$SCRATCH/later.csv" --experiment accel --fact kernel=6.12.4 --date 2026-09-12
    page table 'select: experiment=accel' 'rows: config' 'show: median' \
        'caption: Was {{ median(config=kvm) }}, is {{ median(config=kvm session=latest) }}'
    build_page
    has "$OUT" '| kvm | 1.52 s |' 'Was 1.52 s, is 3.00 s'
}

test_a_sample_links_to_its_own_run() {
    new_book
    put "$SCRATCH/a.csv" 'time (s)' 1 2
    put "$SCRATCH/b.csv" 'time (ms)' 4100 8300
    ok collect "$SCRATCH/a.csv" --experiment two --date 2026-09-11
    first=$(cat "$OUT")
    ok collect "$SCRATCH/b.csv" --experiment two --date 2026-09-11
    second=$(cat "$OUT")
    page table 'select: experiment=two' 'show: [samples, mean, max]'
    build_page
    has _site/page.md "[2.00](runs/$first" "[4.10](runs/$second" "[3.85 s](runs/$first"
    lacks _site/page.md "[8.30 s](runs/$first"
}

test_every_bad_statistic_is_reported() {
    set_up
    refuses 'did you mean median' 'show: [meidan, rnage]'
    has "$ERR" 'did you mean range'
}
