#!/bin/sh
# usage: bench/container.sh runc|crun|krun|runsc|podman sh -c SCRIPT
#        bench/container.sh remove
#
# Runs a script in a new container with no network, or removes what is left of that. The script
# goes in as a file, so that the bundle is always the same and nothing but this shell precedes the
# runtime. The state folder and the id are this plan's own.
set -eu
cd "${0%/*}/images/scratch"
read -r id < ./id
state=/run/$id

# A runtime is exec'd, or its peak memory and a signal would stop at this shell.
runtime() {
    name=$1
    shift
    case $name in
        runsc) exec runsc --root "$state/runsc" --network=none "$@" ;;
        podman)
            exec podman --root "$state/podman/storage" --runroot "$state/podman/run" \
                --tmpdir "$state/podman/tmp" --network-config-dir "$state/podman/networks" \
                --storage-driver vfs --events-backend none --cgroup-manager cgroupfs \
                --runtime runc "$@"
            ;;
        *) exec "$name" --root "$state/$name" "$@" ;;
    esac
}

remove() {
    for folder in "$state"/*/; do
        [ -d "$folder" ] || continue
        case $folder in
            */podman/) (runtime podman rm --force --ignore --time 0 "$id") ;;
            # A runtime that has ended by itself leaves its folder empty.
            *) [ -z "$(ls "$folder")" ] || (runtime "$(basename "$folder")" delete --force "$id") ;;
        esac
    done
    rm -rf "$state"
}

case $#:${1:-} in
    1:remove) remove ;;
    4:podman)
        runtime podman run --rm --name "$id" --network none --read-only --log-driver none \
            --cgroups no-conmon --cgroup-parent / --ulimit nofile=1024:1024 --ulimit nproc=1024:1024 \
            --http-proxy=false --env PATH=/bin --volume "$PWD/work:/work" --workdir /work \
            --rootfs "${PWD%/*}/rootfs:O" "$2" "$3" "$4"
        ;;
    4:*)
        printf '%s\n' "$4" > script
        runtime "$1" run "$id"
        ;;
    *)
        echo "usage: $0 RUNTIME sh -c SCRIPT | remove" >&2
        exit 2
        ;;
esac
