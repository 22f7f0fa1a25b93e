#!/bin/sh
# usage: bench/needs.sh NEED...
#
# For a plan's `requires`: fails with the reason unless each need is met. A need is `root`, `kvm`,
# GUEST=VERSION for a guest's kernel, or a program.
set -eu

lacking() {
    echo "$*"
    exit 1
}

for need; do
    case $need in
        root) [ "$(id -u)" = 0 ] || lacking "it needs root" ;;
        kvm)
            # That KVM works is known only once a guest has booted.
            if [ ! -r /dev/kvm ] || [ ! -w /dev/kvm ]; then
                lacking "/dev/kvm is absent, or closed to this user"
            fi
            ;;
        *=*)
            case $(cat "${0%/*}/images/${need%=*}/release" 2> /dev/null) in
                "${need#*=}".*) ;;
                *) lacking "no guest with Linux ${need#*=} has been assembled" ;;
            esac
            ;;
        *) command -v "$need" > /dev/null || lacking "$need is not installed" ;;
    esac
done
