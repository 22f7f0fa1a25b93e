# shellcheck shell=bash

fake() {
    put "$SCRATCH/bin/$1" '#!/bin/sh' "$2"
    chmod +x "$SCRATCH/bin/$1"
}

test_installed_is_not_used() {
    fake qemu-system-x86_64 'echo "QEMU emulator version 8.2.1 (Debian 1:8.2.1+ds-1)"'
    fake firecracker 'echo "Firecracker v1.7.0"'
    fake runsc 'echo "runsc version release-20240101.0"'
    fake docker 'echo "podman version 4.9.3"'
    fake limactl 'exec sleep 30'
    SECONDS=0
    PATH=$SCRATCH/bin:$PATH ok env --json
    [ $SECONDS -lt 15 ] || die 'env waited for a program that hangs'
    json '[."installed.qemu", ."installed.firecracker", ."installed.runsc"]' \
        '["8.2.1","1.7.0","release-20240101.0"]'
    json '[."installed.docker", ."installed.lima", .vmm, .runtime] | unique' '[null]'
}

test_private_facts_come_only_on_request() {
    export SOME_SETTING=private-value
    ok env --json
    json '[.hostname, .user_name, .serial_number, .mac_address] | unique' '[null]'
    lacks "$OUT" private-value "$SCRATCH"
    ok env --json --include hostname --include env.SOME_SETTING
    json '[.hostname, ."env.SOME_SETTING"] | join(" ")' "$(uname -n) private-value"
    exits 2 env --include password
    has "$ERR" env.NAME
}

test_saved_text_agrees_with_the_probes() {
    ok env
    { cat "$OUT"; uname -a; cat /proc/version /proc/meminfo; } > "$SCRATCH/machine.txt"
    put "$SCRATCH/times.csv" 'time (s)' 1 2
    new_book
    ok collect "$SCRATCH/times.csv" --experiment saved --env "$SCRATCH/machine.txt"
    is 'env(experiment=saved, kernel)' "$(uname -r)"
}
