# shellcheck shell=bash
# shellcheck disable=SC2016
# The link check.

linked_book() {
    new_book
    put site/guests/boot.md '# Boot' '## Method' '## Khởi động' '<a name="old"></a>'
    put 'site/50% <b>.md' '# Half'
    put site/img/Plot.png png
}

# The lines at which the last build found a broken link in a file.
error_lines() {
    equal "$(sed -n "s|^$1:\([0-9]*\): .*|\1|p" "$ERR" | xargs)" "$2"
}

test_sound_links_build() {
    linked_book
    collect_accel
    put site/more/index.md '# More'
    put site/own.html '<p id=here>'
    put site/a.md '# A' '## Own' '{{ median(config=kvm) }}' \
        '[a](guests/boot.md#method) [b](guests/boot.html#old) [c](./guests/../a.md?x=1#own)' \
        '[d](guests/boot.md#kh%E1%BB%9Fi-%C4%91%E1%BB%99ng) [e](guests/boot.md#khởi-động)' \
        '[f](50%25%20%3Cb%3E.md) [g](#own) [h](#) [i](#top) [j](more/) [k](own.html#here)' \
        '![l](img/Plot.png?v=2) [m](runs/index.html) [n](a.numbers.json) [o](#own:~:text=A)' \
        '[p](https://example.org/none.md) [q](mailto:a@example.org) [r](img/Plot.png#x)' \
        '`[s](none.md)` <!-- [t](none.md) <a href="none.md"> -->' '' '    [u](none.md)' '' \
        '[unused]: none.md'
    ok build
}

test_each_fault_has_its_remedy() {
    linked_book
    put site/guests/a.md '[a](bot.md)' '[b](Boot.md)' '![c](../img/plot.png)' '[d](boot.md#metod)' \
        '[e](#none)' '[f](../../README.md)' '[g](/guests/boot.md#method)' '[h](boot)' \
        '![i](Plot.png)' '[j](../runs/index.html#none)' '![k]()' '[l](../img/)' '[m](..%2Findex.md)'
    fails 'site/guests/a.md:1: the link to bot.md is broken' build
    error_lines site/guests/a.md '1 2 3 4 5 6 7 8 9 10 11 12 13'
    has "$ERR" 'no chapter site/guests/bot.md; did you mean boot.md?' \
        'letter case matters: write boot.md' 'letter case matters: write ../img/Plot.png' \
        'site/guests/boot.md has no anchor #metod; did you mean #method?' \
        '../../README.md leaves the site' 'links are relative: write boot.md#method' \
        'no chapter site/guests/boot; did you mean boot.md?' 'did you mean ../img/Plot.png?'
    [ ! -e _site/guests/a.html ]
}

test_lines_are_exact() {
    linked_book
    collect_accel
    put site/a.md '---' 'description: >' '  one' '  [two](x4.md)' 'image: x5.png' '---' \
        '`x9.md` and `code over' 'two lines` {{ median(' 'config=kvm) }} [a](x9.md) [text over' \
        'lines](x10.md "title") [b](' 'x11.md) [c][ref] [ref] note[^1]' '' \
        '> - quoted' '>   [d](<x14 y.md>)' '' '| h |' '|---|' '| ![e](x18.png) |' '' \
        '<div>' '<a title="t"' '   href="x22.md">f</a> <img src=x22.png>' '</div>' '' \
        '{{ median(config=kvm) ->' '[about](x26.md) 1.5 s }} [g](x{{ count(config=kvm) }}.md)' '' \
        '```{table}' 'rows: config' 'caption: one' '  [two](x31.md)' '```' '' \
        '[^1]: See' '    [h](x35.md).' '' '[ref]:' '  x38.md' '' '[i](x9.md)'
    exits 1 build
    error_lines site/a.md '4 5 9 10 11 14 18 22 22 26 26 31 35 38 40'
    has "$ERR" 'link to x5.md'
}

test_a_chapter_with_errors_is_not_also_missing() {
    linked_book
    put site/bad.md '# Bad' '{{ median(none=1) }} [a](#bad) [b](none.md)'
    put site/a.md '[a](bad.md#any) [b](bad.html) [c](bad.numbers.json)'
    fails 'link to none.md' build
    error_lines site/bad.md '2 2'
    lacks "$ERR" site/a.md
}

test_a_link_with_no_text_is_reported_once() {
    linked_book
    put site/a.md '[](#none)' '[](none.md)' '[](guests/boot.md#none)' '[](none.csv)' '[](guests/boot.md)'
    exits 1 build
    error_lines site/a.md '1 2 3 4'
}
