#!/usr/bin/env bash
# usage: packaging/deb.sh VERSION DIR OUT
#
# Makes a package in OUT of what is installed in DIR/debian/benchbook. It depends on the libraries of
# the system that builds it. Its maintainer is whoever DEBFULLNAME and DEBEMAIL, or else git, name.
set -euo pipefail
umask 022
mkdir -p "$3"
version=$1 out=$(realpath "$3")
name=${DEBFULLNAME:-$(git config user.name || echo 'The benchbook authors')}
email=${DEBEMAIL:-$(git config user.email || echo root@localhost)}
architecture=$(dpkg --print-architecture)
cd "$2"
root=debian/benchbook

strip --remove-section=.comment "$root/usr/bin/benchbook"
gzip -9n "$root/usr/share/man/man1/benchbook.1"
mv "$root/usr/share/doc/benchbook/"{LICENSE,copyright}
# dpkg-shlibdeps wants to be in a source package.
printf 'Source: benchbook\n\nPackage: benchbook\nArchitecture: any\n' > debian/control
mkdir "$root/DEBIAN"
libraries=$(dpkg-shlibdeps -O "$root/usr/bin/benchbook" | sed -n 's/^shlibs:Depends=//p')

cat > "$root/DEBIAN/control" << END
Package: benchbook
Version: $version
Architecture: $architecture
Maintainer: $name <$email>
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f 1)
Depends: $libraries, git, gnuplot-nox | gnuplot
Section: devel
Priority: optional
Description: benchmark reports whose numbers lead back to their samples
 benchbook stores raw benchmark output in git, with its environment, and builds
 Markdown chapters into a site in which every number is computed from it. It
 audits the chapters' claims, compares runs, and archives the samples.
END
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum > DEBIAN/md5sums)
chmod -R go=rX "$root"
dpkg-deb --root-owner-group --build "$root" "$out/benchbook_${version}_$architecture.deb"
