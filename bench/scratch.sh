#!/bin/sh
# usage: bench/scratch.sh new | disk GUEST | remove
#
# Keeps bench/images/scratch/, which has all that a plan writes: the working directory of processes
# and sandboxes, the OCI bundle, and the disk of the guest that is running.
set -eu
bench=${0%/*}
scratch=$bench/images/scratch

case ${1:-} in
    new)
        "$0" remove
        mkdir -p "$scratch/work"
        cp "$bench/bundle.json" "$scratch/config.json"
        echo "benchbook-$(od -An -N6 -tx1 /dev/urandom | tr -d ' ')" > "$scratch/id"
        ;;
    disk)
        # Written in full and flushed, or the guest's first fsync would pay for the copy.
        dd if="$bench/images/$2/disk.img" of="$scratch/disk.img" bs=1M conv=fsync status=none
        ;;
    remove)
        [ ! -f "$scratch/id" ] || "$bench/container.sh" remove
        rm -rf "$scratch"
        ;;
    *)
        echo "usage: $0 new | disk GUEST | remove" >&2
        exit 2
        ;;
esac
