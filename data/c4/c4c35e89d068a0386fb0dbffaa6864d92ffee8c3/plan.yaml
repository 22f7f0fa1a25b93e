# What each rung of isolation adds to a system call, a pass over memory and a durable write.
experiment: ladder
samples: 5
warmups: 0
timeout: 2 min
drop_if: [Kernel panic, 'BUG:', 'Oops:', Out of memory]
setup: bench/scratch.sh new
cleanup: bench/scratch.sh remove

record:
  lscpu: lscpu
  strace: >-
    cd bench/images/scratch/work &&
    strace -c -e trace=fsync ../../rootfs/bin/overheadbench --bench io --iters 50

benchmarks:
  # Its output names the benchmarks syscall, mem and io.
  overheadbench:
    prepare: cd "${BENCH_WORK:-/work}"
    command: overheadbench
    format: kv
    metric: result
    drop_if: [tmpfs]

configurations:
  process:
    env:
      PATH: $PWD/bench/images/rootfs/bin
      BENCH_WORK: bench/images/scratch/work
  namespaces:
    requires: bench/needs.sh bwrap
    prefix: >-
      bwrap --unshare-all --die-with-parent --clearenv --setenv PATH /bin
      --ro-bind bench/images/rootfs / --proc /proc --dev /dev
      --bind bench/images/scratch/work /work --chdir /work
  container:
    requires: bench/needs.sh runc root
    prefix: bench/container.sh runc
    cleanup: bench/container.sh remove
    version: runc --version
  crun:
    requires: bench/needs.sh crun root
    prefix: bench/container.sh crun
    cleanup: bench/container.sh remove
    version: crun --version
  gvisor:
    requires: bench/needs.sh runsc root
    prefix: bench/container.sh runsc
    cleanup: bench/container.sh remove
    version: runsc --version
  libkrun:
    requires: bench/needs.sh krun root kvm
    prefix: bench/container.sh krun
    cleanup: bench/container.sh remove
    version: krun --version
    deadline: 10 s
  firecracker:
    labels: {accel: kvm}
    requires: bench/needs.sh firecracker kvm
    create: bench/scratch.sh disk amd64
    vm: firecracker --no-api --config-file bench/firecracker.json
    version: firecracker --version
    ready: guest is ready
    shutdown: reboot -f
    deadline: 4 s
  microvm-kvm:
    labels: {accel: kvm}
    requires: bench/needs.sh kvm
    create: bench/scratch.sh disk amd64
    vm: >-
      qemu-system-x86_64 -M microvm -accel kvm -cpu host -m 384
      -nodefaults -nic none -display none -serial stdio -no-reboot
      -kernel bench/images/amd64/vmlinuz -initrd bench/images/amd64/initrd
      -append 'console=ttyS0 quiet panic=-1 reboot=t'
      -drive file=bench/images/scratch/disk.img,format=raw,if=none,id=work
      -device virtio-blk-device,drive=work
    ready: guest is ready
    shutdown: reboot -f
    deadline: 4 s
  vm-kvm:
    labels: {accel: kvm}
    requires: bench/needs.sh kvm
    create: bench/scratch.sh disk amd64
    vm: >-
      qemu-system-x86_64 -M q35 -accel kvm -cpu host -m 384
      -nodefaults -nic none -display none -serial stdio -no-reboot
      -kernel bench/images/amd64/vmlinuz -initrd bench/images/amd64/initrd
      -append 'console=ttyS0 quiet panic=-1'
      -drive file=bench/images/scratch/disk.img,format=raw,if=none,id=work
      -device virtio-blk-pci,drive=work
    ready: guest is ready
    deadline: 4 s
  # This machine type has no timer that Linux can surely calibrate the TSC against, and the boot
  # then hangs. Under TCG the TSC is the host's, whose rate in MHz is half of its BogoMIPS.
  microvm-tcg:
    labels: {accel: tcg}
    create: bench/scratch.sh disk amd64
    vm: >-
      qemu-system-x86_64 -M microvm -accel tcg -cpu max -m 384
      -nodefaults -nic none -display none -serial stdio -no-reboot
      -kernel bench/images/amd64/vmlinuz -initrd bench/images/amd64/initrd
      -append "console=ttyS0 quiet panic=-1 reboot=t
      tsc_early_khz=$(awk '/^bogomips/ { print int($3 * 500); exit }' /proc/cpuinfo)"
      -drive file=bench/images/scratch/disk.img,format=raw,if=none,id=work
      -device virtio-blk-device,drive=work
    ready: guest is ready
    shutdown: reboot -f
    deadline: 30 s
  vm-tcg:
    labels: {accel: tcg}
    create: bench/scratch.sh disk amd64
    vm: >-
      qemu-system-x86_64 -M q35 -accel tcg -cpu max -m 384
      -nodefaults -nic none -display none -serial stdio -no-reboot
      -kernel bench/images/amd64/vmlinuz -initrd bench/images/amd64/initrd
      -append 'console=ttyS0 quiet panic=-1'
      -drive file=bench/images/scratch/disk.img,format=raw,if=none,id=work
      -device virtio-blk-pci,drive=work
    ready: guest is ready
    deadline: 30 s
