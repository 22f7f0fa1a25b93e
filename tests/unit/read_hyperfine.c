#include "tests/unit/reading.h"

/* Lets the JSON below be written with single quotes. */
static const char *json(const char *text)
{
    char *copy = arena_strdup(ARENA, text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return copy;
}

TEST(version_1)
{
    assert_reads(json("{'results': [{'command': 'gzip -1', 'mean': 9, 'times': [1,\n2, 3],"
                      "'memory_usage_byte': [4, 5, 6], 'exit_codes': [0, 2, null],"
                      "'parameters': {'Level': '1.10', 'run': 'a'}}]}"),
                 "benchmark=gzip -1 level=1.10 metric=time param_run=a [s] "
                 "1 2(exit code 2) 3(killed by a signal) | "
                 "benchmark=gzip -1 level=1.10 metric=memory param_run=a [B] "
                 "4 5(exit code 2) 6(killed by a signal)");
    assert_string_equal(sample_at(0, 1)->pointer, "/results/0/times/1");
    assert_int_equal(sample_at(0, 1)->line, 2);
    assert_reads(json("{'results': [{'command': 'a', 'mean': 2, 'stddev': 1}]}"),
                 "benchmark=a metric=time [s] 2");
}

TEST(version_2)
{
    assert_reads(
        json(
            "{'schema_version': 2, 'metadata': {'start_time': '2026-10-26T00:33:40Z',"
            "'platform': {'os': 'macOS', 'architecture': 'arm64'}}, 'results': [{'command': 'a',"
            "'name': 'b', 'parameters': {'n': {'value': '1'}}, 'measurements': [{'time_wall_clock':"
            "{'value': 2, 'unit': 'second'}, 'instructions': {'value': 7}, 'exit_code': 0}],"
            "'summary': {'time_wall_clock': {'mean': 9}}}]}"),
        "arch=aarch64 benchmark=b command=a metric=time n=1 os=darwin [s] 2 | "
        "arch=aarch64 benchmark=b command=a metric=instructions n=1 os=darwin [] 7");
    assert_string_equal(last_reading.date, "2026-10-26T00:33:40Z");
}

TEST(a_command_given_twice_is_not_pooled)
{
    assert_reads(
        json("{'results': [{'command': 'a', 'times': [1]}, {'command': 'a', 'times': [2]}]}"),
        "benchmark=a metric=time occurrence=1 [s] 1 | benchmark=a metric=time occurrence=2 [s] 2");
}

TEST(faults)
{
    assert_refused(json("{'results': [{'command': 'a', 'times': [1,\n'2']}]}"),
                   "in:2: /results/0/times/1 should be a number");
    assert_refused(json("{'results': [{'command': 'a', 'times': [1,\n2"), "in:2: the JSON ends");
    assert_refused(json("{'results': [{'command': 'a', 'times': [1, 2], 'exit_codes': [0]}]}"),
                   "2 values for 1 exit codes");
    assert_refused(json("{'results': [{'command': 'a', 'times': []}]}"), "holds no sample");
    assert_refused(json("{'schema_version': 3, 'results': [{'command': 'a', 'times': [1]}]}"),
                   "use a newer benchbook");
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(version_1), CASE(version_2),
                                       CASE(a_command_given_twice_is_not_pooled), CASE(faults)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
