# One guest on two kernels. No label names the kernel: the fact that is probed inside does.
experiment: kernels
samples: 10
warmups: 0
timeout: 2 min
drop_if: [Kernel panic, 'BUG:', 'Oops:', Out of memory]
setup: bench/scratch.sh new
cleanup: bench/scratch.sh remove

record:
  lscpu: lscpu

benchmarks:
  # Its output names the benchmarks syscall, mem and io.
  overheadbench:
    command: overheadbench
    format: kv
    metric: result
    drop_if: [tmpfs]

configurations:
  tcg-6.1:
    labels: {accel: tcg}
    requires: bench/needs.sh amd64=6.1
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
  tcg-6.12:
    labels: {accel: tcg}
    requires: bench/needs.sh amd64-6.12=6.12
    create: bench/scratch.sh disk amd64-6.12
    vm: >-
      qemu-system-x86_64 -M q35 -accel tcg -cpu max -m 384
      -nodefaults -nic none -display none -serial stdio -no-reboot
      -kernel bench/images/amd64-6.12/vmlinuz -initrd bench/images/amd64-6.12/initrd
      -append 'console=ttyS0 quiet panic=-1'
      -drive file=bench/images/scratch/disk.img,format=raw,if=none,id=work
      -device virtio-blk-pci,drive=work
    ready: guest is ready
    deadline: 30 s
  kvm-6.1:
    labels: {accel: kvm}
    requires: bench/needs.sh amd64=6.1 kvm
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
  kvm-6.12:
    labels: {accel: kvm}
    requires: bench/needs.sh amd64-6.12=6.12 kvm
    create: bench/scratch.sh disk amd64-6.12
    vm: >-
      qemu-system-x86_64 -M q35 -accel kvm -cpu host -m 384
      -nodefaults -nic none -display none -serial stdio -no-reboot
      -kernel bench/images/amd64-6.12/vmlinuz -initrd bench/images/amd64-6.12/initrd
      -append 'console=ttyS0 quiet panic=-1'
      -drive file=bench/images/scratch/disk.img,format=raw,if=none,id=work
      -device virtio-blk-pci,drive=work
    ready: guest is ready
    deadline: 4 s
