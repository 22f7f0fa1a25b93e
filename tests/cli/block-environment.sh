# shellcheck shell=bash
# shellcheck source=tests/blocks.sh
. "$TESTS/blocks.sh"

set_up() {
    new_book
    collect_places
}

test_a_column_for_each_environment() {
    set_up
    page environment 'select: experiment=places' 'labels: {guest: KVM guest}'
    build_page
    rows '| Fact | host, container | KVM guest |' '| --- | --- | --- |' \
        '| kernel | 6.12 (declared) | 6.9 (declared) |' \
        '| arch | x86_64 (declared) | x86_64 (declared) |' \
        '| vmm | unknown | QEMU 8.2 (declared) |'
    numbers_recompute

    page environment 'select: experiment=places' 'facts: [arch, cpu]'
    build_page
    rows '| Fact | Value |' '| --- | --- |' '| arch | x86_64 (declared) |' '| cpu | unknown |'

    page environment 'select: experiment=places' 'show: kernel' 'order: [guest, host]'
    build_page
    has "$OUT" '| Fact | guest | host |'
}

test_unknown_and_unnamed_environments() {
    new_book
    # Where nothing was recorded, nothing is guessed.
    put bare.csv value,unit 1,s
    ok collect bare.csv --experiment bare
    page environment 'select: experiment=bare'
    build_page
    has "$OUT" '| kernel | unknown |' '| cpu | unknown |'

    # No one key tells these three apart.
    ok collect bare.csv --experiment three --fact kernel=6.1 --fact cpu=one
    ok collect bare.csv --experiment three --fact kernel=6.1 --fact cpu=two
    ok collect bare.csv --experiment three --fact kernel=6.2 --fact cpu=two
    page environment 'select: experiment=three'
    build_page
    has "$OUT" '| Fact | Environment 1 | Environment 2 | Environment 3 |'
    numbers_recompute

    page environment 'facts: kernel, cpu'
    fails 'site/page.md:4: ' build
}
