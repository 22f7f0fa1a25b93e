# shellcheck shell=sh
# Run inside a sandbox or guest, with the files to print as its arguments. It needs no more than a
# BusyBox has, and what it cannot read it leaves out.
for file in "$@"; do
    if [ -f "$file" ] && [ -r "$file" ]; then
        printf '\n@file %s\n' "$file"
        cat "$file" 2> /dev/null
    fi
done
printf '\n@kernel %s\n' "$(uname -r 2> /dev/null)"
printf '@arch %s\n' "$(uname -m 2> /dev/null)"
printf '@os %s\n' "$(uname -s 2> /dev/null)"
