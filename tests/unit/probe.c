#include "collect/probes/probe.h"

#include <sys/utsname.h>

#include "base/file.h"
#include "base/path.h"
#include "tests/unit/unit.h"

/* What is probed under a root made of these paths and contents, in turn. */
static const char *probed(const char *const *files)
{
    const char *temporary = getenv("TMPDIR");
    const char *root =
        mkdtemp(arena_printf(ARENA, "%s/probe-XXXXXX", temporary ? temporary : "/tmp"));
    require(root != NULL);
    for (; *files; files += 2) {
        const char *path = path_join(ARENA, root, files[0]);
        require(folder_make(path_parent(ARENA, path), ERRORS));
        FILE *file = fopen(path, "w");
        require(file && fputs(files[1], file) >= 0 && fclose(file) == 0);
    }
    key_set keys = probe_machine(ARENA, &(struct probe_target){.root = root, .folder = "."});
    assert_true(folder_remove(root));
    struct buf out = BUF_INIT;
    for (size_t i = 0; i < keys.len; i++) {
        assert_int_equal(keys.items[i].origin, ORIGIN_PROBED);
        buf_printf(&out, "%s=%s;", keys.items[i].name, keys.items[i].value);
    }
    return buf_finish(&out, ARENA);
}

TEST(an_x86_guest_in_a_container)
{
    const char *cpuinfo = "processor\t: 0\ncpu family\t: 6\nmodel name\t: Some   CPU\n"
                          "cpu MHz\t\t: 2399.998\nflags\t\t: fpu hypervisor\n\n"
                          "processor\t: 1\nmodel name\t: Some   CPU\n";
    assert_string_equal(
        probed(WORDS("proc/cpuinfo", cpuinfo, "proc/sys/kernel/osrelease", "6.10.0\n",
                     "proc/sys/kernel/ostype", "Linux\n", "proc/sys/kernel/arch", "x86_64\n",
                     "proc/sys/kernel/hostname", "secret\n", "proc/loadavg", "0.25 0.5 1 1/9 7\n",
                     "proc/meminfo", "MemTotal: 16303428 kB\nMemAvailable: 2048 kB\n",
                     "sys/class/dmi/id/product_name", "KVM\n", "run/.containerenv", "")),
        "arch=x86_64;container=podman;cpu=Some CPU;cpu_count=2;cpu_mhz=2400;hypervisor=kvm;"
        "kernel=6.10.0;load_average=0.25;memory_free=2 MiB;memory_total=16 GiB;os=linux;");
}

TEST(arm64_cores)
{
    assert_string_equal(
        probed(WORDS("proc/cpuinfo",
                     "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd05\n"
                     "processor\t: 1\nCPU implementer\t: 0x61\nCPU part\t: 0x022\n")),
        "cpu=Cortex-A55 + implementer 0x61 part 0x022;cpu_count=2;");
}

TEST(memory_is_steady_across_boots)
{
    assert_string_equal(probed(WORDS("proc/meminfo", "MemTotal: 8039124 kB\n")),
                        "memory_total=8 GiB;");
    assert_string_equal(probed(WORDS("proc/meminfo", "MemTotal: 8031002 kB\n")),
                        "memory_total=8 GiB;");
}

TEST(what_is_unknown_is_left_out)
{
    assert_string_equal(probed(WORDS("proc/meminfo", "MemTotal: lots\n")), "");
    assert_string_equal(probed(WORDS("proc/cpuinfo", "flags : fpu\n")), "hypervisor=none;");
}

TEST(this_machine_agrees_with_uname)
{
    struct utsname live;
    require(uname(&live) == 0);
    key_set keys = probe_machine(ARENA, &(struct probe_target){.root = "/", .folder = "."});
    assert_string_equal(keys_get(&keys, "kernel"), live.release);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(an_x86_guest_in_a_container), CASE(arm64_cores), CASE(memory_is_steady_across_boots),
        CASE(what_is_unknown_is_left_out), CASE(this_machine_agrees_with_uname)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
