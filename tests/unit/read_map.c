#include "tests/unit/reading.h"

extern const struct reader map_reader;

static const char *read_by(const char *map, const char *text)
{
    struct input input;
    errors_release(ERRORS);
    require(input_open(ARENA, "in", bytes_of(text), &input, ERRORS));
    input.companion_name = "map";
    input.companion = bytes_of(map);
    return read_with(&map_reader, &input, OPTIONS(0));
}

TEST(pointers)
{
    assert_string_equal(
        read_by("records: /r\nwarmups: /w\npair: /i\nkeys: {k: /a~1b/0}\ncommon: {kernel: /k}\n"
                "values: {ready: {at: /t, unit: ms}}\n",
                "{\"k\":6.10,\"w\":[{\"i\":0,\"a/b\":[\"x\"],\"t\":9}],\"r\":[{\"i\":1,\"a/"
                "b\":[\"x\"],\"t\":[1,2]}]}"),
        "k=x kernel=6.10 metric=ready [ms] 9(warmup) 1 2");
    assert_string_equal(sample_at(0, 2)->pointer, "/r/0/t/1");
    assert_string_equal(sample_at(0, 1)->pair, "1");
    assert_string_equal(read_by("status: /s\nvalues: {time: {at: /t, unit: /u}}\n",
                                "{\"s\":\"ok\",\"t\":1,\"u\":\"s\"}\n{\"s\":\"oom\"}\n{\"s\":0,"
                                "\"t\":500,\"u\":\"ms\"}\n"),
                        "metric=time [s] 1 nan(status oom) 0.5");
    assert_noted("found nothing at /t: line 2");
}

TEST(faults_name_the_line_of_the_map)
{
    const char *json = "{\"t\":1,\"o\":{}}";
    assert_contains(read_by("values:\n  a: /t\n  b: /u\n", json), "map:3: /u finds nothing");
    assert_contains(read_by("values: {a: /t}\nrecords: /r\n", json), "map:2: /r finds nothing");
    assert_contains(read_by("values:\n  a: t\n", json), "map:2: `t` is not a JSON pointer");
    assert_contains(read_by("values:\n  a: /o\n", json),
                    "map:2: /o on line 1 of in is not a single");
    assert_contains(read_by("values: {a: /t}\nrecord: /r\n", json), "map:2:");
    assert_contains(read_by("\npattern: (?<a>x", "x"), "map:2: the pattern is broken");
    assert_contains(read_by("pattern: x", "x"), "map:1: the pattern has no named group");
    assert_contains(read_by("pattern: (?<a>y)", "x"), "map:1: the pattern matches nothing");
    assert_contains(read_by("pattern: ^(?<a>(x+)+)$", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxy"),
                    "backtracks too much");
}

TEST(patterns)
{
    const char *log = "up\na took 1[    0.500000] init took 7\n2\na took 3\n";
    assert_string_equal(
        read_by("pattern: ^(?<name>\\w+) took (?<t>\\S+)$\nvalues: {t: {unit: ms}}", log),
        "metric=t name=a [ms] 12 3");
    assert_int_equal(sample_at(0, 1)->line, 4);
    assert_string_equal(read_by("pattern: '\\[ *(?<boot_s>[\\d.]+)\\] init'", log),
                        "metric=boot_s [s] 0.5");
    assert_contains(read_by("pattern: t (?<value>\\S+)", "t 1\nt 5.O\n"), "in:2: `5.O`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(pointers), CASE(faults_name_the_line_of_the_map),
                                       CASE(patterns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
