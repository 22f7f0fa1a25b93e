#!/bin/sh
# usage: bench/measure.sh BENCHBOOK [OPTION...]
#
# Assembles the guests and runs the five plans as one measurement session. Options go to
# `benchbook run`. A step that fails does not stop the rest, but makes this fail at the end.
set -eu
benchbook=$(realpath "$1")
shift
cd "$(dirname "$0")/.."

# Named once, so that midnight does not split it, and to the minute, so that a second study on the
# same day is not pooled with the first.
export BENCHBOOK_SESSION="${BENCHBOOK_SESSION:-$(date -u +%Y-%m-%d-%H%M)}"

# `run` takes Ctrl-C as the end of its own plan only.
trap 'exit 130' INT

failed=
bench/assemble.sh || failed=" assembling"
for plan in ladder emulation nesting runtimes kernels; do
    "$benchbook" run "bench/$plan.yaml" "$@" || failed="$failed $plan"
done
echo "measurement session $BENCHBOOK_SESSION${failed:+; failed:$failed}" >&2
[ -z "$failed" ]
