#!/bin/sh
# Fails if an include points up the layers, or sideways between the three middle ones.
set -eu
cd "$(dirname "$0")/.."

status=0
while read -r layer allowed; do
    [ -d "$layer" ] || continue
    if grep -rn '^#include "' "$layer" | grep -Ev "#include \"($allowed)/"; then
        echo "$layer/ may include only from: $allowed" >&2
        status=1
    fi
done << 'END'
base base
store base|store
analyze base|analyze
collect base|collect
book base|store|analyze|collect|book
audit base|store|analyze|collect|book|audit
render base|store|analyze|collect|book|audit|render
archive base|store|analyze|collect|book|audit|render|archive
END
exit $status
