# shellcheck shell=bash

# sidebar PAGE: its chapters on one line, with brackets around each nested list.
sidebar() {
    sed -n '/class="sidebar"/,/^<\/ul>/p' "_site/$1.html" |
        sed 's/<ul>/[/g; s/<\/ul>/]/g; s/<[^>]*>//g' | tr '\n' ' ' | sed 's/^ *\[ //; s/ \] $//; s/\[ /[/g'
}

# reading_order: the pages that "next" leads through, from the index.
reading_order() {
    local page=index.html next
    while next=$(sed -n 's/.*rel="next" href="\([^"]*\)".*/\1/p' "_site/$page") && [ "$next" ]; do
        page=$(realpath --relative-to=_site "_site/$(dirname "$page")/$next")
        printf '%s ' "${page%.html}"
    done
}

test_folders_nest_and_order_holds_among_siblings() {
    new_book
    put site/index.md '# Home'
    put site/last.md '# Last'
    put site/guests/index.md --- 'order: 2' --- '# Guests'
    put site/guests/a.md '# A'
    put site/guests/b.md --- 'order: 0' --- '# B'
    put site/guests/arm/deep/c.md '# C'
    put site/hosts.md --- 'order: 1' --- '# Hosts'
    put site/hosts/old.md --- 'superseded: {why: wrong}' --- '# Old'
    put site/loose/d.md --- 'order: 3' --- '# D'
    ok build
    equal "$(sidebar last)" 'Home Hosts[Old superseded] Guests[B A arm[deep[C]]] loose[D] Last'
    equal "$(reading_order)" 'hosts hosts/old guests/index guests/b guests/a guests/arm/deep/c loose/d last '
    has _site/guests/arm/deep/c.html 'class="trail"><span><a href="../../../guests/index.html">Guests</a></span><span>arm<'

    put site/hosts/index.md --- 'order: 1' --- '# Inner'
    ok build
    sidebar last | grep -qF 'Home Hosts Inner[Old superseded] Guests'
}

test_nesting_has_no_limit() {
    new_book
    local deep
    deep=$(printf 'd/%.0s' $(seq 70))
    put "site/${deep}end.md" '# End'
    ok build
    equal "$(reading_order)" "${deep}end "
    has _site/all-chapters.html '>End<'
}

test_a_long_book_shows_only_the_branch_being_read() {
    new_book
    put site/index.md '# Home'
    local n
    for n in $(seq 10 69); do put "site/p/n$n.md" text; done
    put site/q/x.md text
    ok build
    equal "$(sidebar index)" 'Home p q'
    has _site/index.html 'class="folded"><a href="p/n10.html">p<'
    equal "$(sidebar p/n40)" "Home p[20 more… $(seq -f n%g 30 49 | xargs) 20 more…] q"
    equal "$(sed -n '/class="contents"/,/<\/ol>/p' _site/all-chapters.html | grep -c href)" 62
}

test_titles_stay_text_and_direction_follows_the_language() {
    new_book
    put site/a.md --- 'title: "50% <b> a|b"' 'lang: ar-EG' --- text
    put 'site/<i> #?/b.md' --- 'lang: ks-Deva' --- text
    ok build
    has _site/a.html '<html lang="ar-EG" dir="rtl">'
    has '_site/<i> #?/b.html' '<html lang="ks-Deva">'
    has _site/index.html '<bdi lang="ar-EG">50% &lt;b&gt; a|b</bdi>' '>&lt;i&gt; #?<' '%20%23%3F/b.html"'
}

test_a_book_may_bring_its_own_icon() {
    new_book
    ok build
    has _site/favicon.svg '<rect'
    put site/favicon.svg '<svg xmlns="http://www.w3.org/2000/svg"/>'
    ok build
    cmp site/favicon.svg _site/favicon.svg
}
