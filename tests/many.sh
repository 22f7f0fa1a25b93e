# shellcheck shell=bash
# A book of several chapters that lean on each other, for the tests of threads and rebuilds.
# shellcheck source=tests/blocks.sh
. "$TESTS/blocks.sh"

# chapter NAME TITLE LINE...: writes site/NAME.md. Its first lines may add to the front matter.
chapter() {
    put "site/$1.md" --- "title: $2" 'select: experiment=accel' "${@:3}"
}

# many_chapters COUNT: makes the book, with that many plain chapters among the rest.
many_chapters() {
    new_book
    collect_accel --session first
    put "$SCRATCH/hello.txt" '$ echo hello' hello
    ok collect "$SCRATCH/hello.txt" --experiment accel --transcript hello --session first
    echo 'url: https://example.org/book' >> config.yaml
    put site/dot.svg '<svg xmlns="http://www.w3.org/2000/svg"/>'
    chapter figures Figures 'order: 1' --- '## Took {{ median(config=kvm) }}' '## Same' '' \
        "$(block table 'rows: config' 'id: times' 'caption: Times')" '' \
        "$(block chart 'x: config' 'id: bars')" '' '![A dot](dot.svg)'
    chapter refers 'Refers {{ count(config=kvm) }}' 'description: About [](figures.md#times)' --- \
        'See [](figures.md#bars), [](part/untitled.md) and [runs](runs/index.html).'
    chapter typed Typed 'verified: first' 'date: some day' --- 'It took 3 s, not {{ max(config=tcg) }}.'
    chapter old Old 'superseded: {why: Slow, by: part/untitled.md}' --- 'See [](figures.md#same).'
    put site/part/untitled.md '# Within {{ min(experiment=accel config=kvm) }}' '' 'Text.'
    for n in $(seq "$1"); do
        chapter "plain$n" "Plain $n" --- "${FENCE}console" '$ echo hello' hello "$FENCE" \
            '{{ ratio(config=tcg, config=kvm) }} in [](figures.md#times).'
    done
}

# while_drawing COMMAND: from now on gnuplot runs this in the book first, and so in mid-build. It
# draws only if that succeeds.
while_drawing() {
    put "$SCRATCH/bin/gnuplot" '#!/bin/sh' "[ \"\$1\" = --version ] || (cd '$PWD' && $1) || exit" \
        "exec '$(PATH=${PATH#"$SCRATCH/bin:"} command -v gnuplot)' \"\$@\""
    chmod +x "$SCRATCH/bin/gnuplot"
    PATH=$SCRATCH/bin:${PATH#"$SCRATCH/bin:"}
}
