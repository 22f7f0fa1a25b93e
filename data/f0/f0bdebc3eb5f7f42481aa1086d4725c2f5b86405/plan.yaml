# What emulation adds to a boot (the metric `start`) and to a pipeline (`time`). Every
# configuration runs the same version of busybox.
experiment: emulation
samples: 5
warmups: 0
timeout: 2 min
drop_if: [Kernel panic, 'BUG:', 'Oops:', Out of memory]
setup: bench/scratch.sh new
cleanup: bench/scratch.sh remove

record:
  lscpu: lscpu

benchmarks:
  gzip:
    command: dd if=/dev/zero bs=1M count=12 | gzip -1 | sha256sum
    format: none
    # A hash is printed even if dd fails.
    expect: '\b12\+0 records out'
    same_output: '[0-9a-f]{64}'

configurations:
  native:
    env:
      PATH: $PWD/bench/images/rootfs/bin
  kvm:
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
  tcg-x86_64:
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
  tcg-aarch64:
    labels: {accel: tcg}
    create: bench/scratch.sh disk arm64
    vm: >-
      qemu-system-aarch64 -M virt -accel tcg -cpu max,pauth-impdef=on -m 384
      -nodefaults -nic none -display none -serial stdio -no-reboot
      -kernel bench/images/arm64/vmlinuz -initrd bench/images/arm64/initrd
      -append 'console=ttyAMA0 quiet panic=-1'
      -drive file=bench/images/scratch/disk.img,format=raw,if=none,id=work
      -device virtio-blk-pci,drive=work
    ready: guest is ready
    deadline: 30 s
  user-x86_64:
    labels: {accel: tcg}
    requires: bench/needs.sh qemu-x86_64-static
    prefix: env PATH="$PWD/bench/images/qemu-user/x86_64:$PATH"
    version: qemu-x86_64-static --version
  user-aarch64:
    labels: {accel: tcg}
    requires: bench/needs.sh qemu-aarch64-static
    prefix: env PATH="$PWD/bench/images/qemu-user/aarch64:$PATH"
    version: qemu-aarch64-static --version
