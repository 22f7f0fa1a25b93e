#!/usr/bin/env bash
# usage: packaging/dist.sh VERSION OUT
#
# Writes OUT/benchbook-VERSION.tar.gz, with the files that git tracks. The same files give the same bytes.
set -euo pipefail
name=benchbook-$1
tarball=$2/$name.tar.gz
if ! git ls-files --error-unmatch Makefile > /dev/null 2>&1; then
    echo 'make dist: this is no git checkout, so the files to take are not known; run it in a clone' >&2
    exit 1
fi
mkdir -p "$2"
trap 'rm -f "$tarball.new"' EXIT
git ls-files -z |
    tar --create --null --files-from=- --transform="s|^|$name/|S" --format=gnu --owner=0 --group=0 \
        --numeric-owner --mode=go=rX,u+rw --mtime="@$(git log -1 --format=%ct)" |
    gzip -9n > "$tarball.new"
mv "$tarball.new" "$tarball"
echo "wrote ${tarball#./}"
