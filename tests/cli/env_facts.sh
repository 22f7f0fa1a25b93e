# shellcheck shell=bash
# `env` reports what is installed without claiming that it is used, and keeps private what is.

fake() {
    put "$SCRATCH/bin/$1" '#!/bin/sh' "$2"
    chmod +x "$SCRATCH/bin/$1"
}
fake qemu-system-x86_64 'echo "QEMU emulator version 8.2.1 (Debian 1:8.2.1+ds-1)"'
fake firecracker 'echo "Firecracker v1.7.0"'
fake runsc 'echo "runsc version release-20240101.0"'
fake docker 'echo "podman version 4.9.3"'
fake limactl 'exec sleep 30'
PATH=$SCRATCH/bin:$PATH

export SOME_SETTING=private-value
SECONDS=0
ok env --json
[ $SECONDS -lt 15 ] || die 'env waited for a program that hangs'
json '[."installed.qemu", ."installed.firecracker", ."installed.runsc"]' \
    '["8.2.1","1.7.0","release-20240101.0"]'
json '[."installed.docker", ."installed.lima", .vmm, .runtime, .hostname, .user_name] | unique' '[null]'
lacks "$OUT" private-value "$SCRATCH"

ok env --json --include hostname --include env.SOME_SETTING
json '[.hostname, ."env.SOME_SETTING"] | join(" ")' "$(uname -n) private-value"
exits 2 env --include password
has "$ERR" 'env.NAME'
