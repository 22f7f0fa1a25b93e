#!/usr/bin/env bash
# Installs the program from `make install` and from the package, and uses each away from the checkout.
# The tarball must hold all that a build reads.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make -s install DESTDIR="$work/staged here" PREFIX=/opt/b > /dev/null
for file in bin/benchbook share/man/man1/benchbook.1 share/bash-completion/completions/benchbook \
    share/zsh/site-functions/_benchbook share/fish/vendor_completions.d/benchbook.fish; do
    test -s "$work/staged here/opt/b/$file"
done

# shellcheck disable=SC2088
HOME=$work/home make -s install 'PREFIX=~/my prefix' > /dev/null
test -x "$work/home/my prefix/bin/benchbook"

make -s dist deb RELEASE_DIR="$work" > /dev/null
dpkg-deb --field "$work"/*.deb Depends | grep -q 'libgit2.*gnuplot'
dpkg-deb --extract "$work"/*.deb "$work/package"
for program in "$work/staged here/opt/b/bin/benchbook" "$work/package/usr/bin/benchbook"; do
    ONLY=tutorial tests/run.sh "$program" tests/cli/manual.sh
done

tar -xf "$work"/*.tar.gz -C "$work"
make -s -C "$work"/benchbook-*/ BUILD=build build/source_digest.c
cmp "$work"/benchbook-*/build/source_digest.c "${BUILD:-build}/source_digest.c"

make -s uninstall DESTDIR="$work/staged here" PREFIX=/opt/b
test -z "$(find "$work/staged here" -type f)"
