# shellcheck shell=bash
# shellcheck disable=SC2016 # backquotes are Markdown

findings='[.findings[] | "\(.kind):\(.line)"] | join(" ")'

book_with_logs() {
    new_book
    put "$SCRATCH/a.log" 'start' $'\e[1mread 125 ms\e[0m  ' 'write 250 ms' '' 'done'
    put "$SCRATCH/b.log" 'other 1' 'other 2'
    ok collect "$SCRATCH/a.log" --experiment io --transcript a --date 2026-09-11
    ok collect "$SCRATCH/b.log" --experiment io --transcript b --date 2026-09-12
}

# shows FINDINGS LANGUAGE LINE...
shows() {
    put site/a.md Text '' "\`\`\`$2" "${@:3}" '```'
    ok audit --json site/a.md
    json "$findings" "$1"
}

test_output_must_be_stored_in_one_piece() {
    book_with_logs
    shows '' console '$ bench' 'read 125 ms' 'write 250 ms' '' 'done' '' '# next' 'vm# more' 'other 2'
    shows '' console '$ bench' 'start' '...' 'done'
    shows typed-transcript:3 console '$ bench' 'start' 'read 126 ms'
    has "$OUT" 'line 6, `read 126 ms`' 'nearest is `read 125 ms`'
    shows typed-transcript:3 console 'read 126 ms'
    has "$OUT" 'nearest is `read 125 ms`'
    shows typed-transcript:3 console '$ bench' 'write 250 ms' 'read 125 ms'
    shows typed-transcript:3 console '$ bench' 'done' '[...]' 'start'
    shows typed-transcript:3 console '$ bench' 'start' '…' 'other 1'
    shows typed-transcript:3 console '$ bench' 'read 125'
    shows typed-transcript:3 console '# bench' 'invented'
    shows typed-transcript:3 console "\$ echo it's" 'invented'
    local prompt
    for prompt in '$' 'host$' 'vm#' 'user@host:~$' '~ #'; do
        shows typed-transcript:3 '' "$prompt bench" 'invented'
    done
    put site/a.md Text '' '    $ bench' '    invented'
    ok audit --json site/a.md
    json "$findings" typed-transcript:3
}

test_commands_alone_and_code_are_no_finding() {
    new_book
    shows '' console '# build it' "\$ make \\" '    all' '$ cat > f << EOF' 'text' 'EOF' '' '# then' \
        "\$ awk '" "{ print }' f" '$ ls |' '  wc'
    shows '' sh '# a comment' 'make' 'echo $HOME'
    shows '' console '% make' '% make install'
    shows '' python '$ x' 'y'
    shows '' text 'C# is a language' 'and so on'
}

test_a_stored_block_is_held_to_the_session() {
    book_with_logs
    put site/a.md --- 'verified: 2026-09-11' --- '```console' '$ x' 'other 1' '```'
    exits 1 audit --json site/a.md
    json "$findings" wrong-session:4
    put "$SCRATCH/c.log" 'other 1'
    ok collect "$SCRATCH/c.log" --experiment io --transcript c --date 2026-09-11
    ok audit --json site/a.md
    json "$findings" ''
}

test_output_belongs_to_its_command() {
    new_book
    ok run --experiment e --samples 1 'echo fast path'
    shows '' console '$ echo fast path' 'fast path'
    shows '' console '$ /bin/echo ... path | head' 'fast path'
    shows typed-transcript:3 console '$ echo slow path' 'fast path'
    has "$OUT" 'but `echo fast path` printed it'
}
