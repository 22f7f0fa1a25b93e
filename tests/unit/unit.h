/* What every unit test includes. ARENA and ERRORS are fresh for each test. */
#ifndef TESTS_UNIT_UNIT_H
#define TESTS_UNIT_UNIT_H

#include <math.h>
#include <setjmp.h>

#include "base/error.h"
#include "base/str.h"

#include <cmocka.h>

static struct arena test_arena;
static struct errors test_errors;
#define ARENA (&test_arena)
#define ERRORS (&test_errors)

static inline int release_test_state(void **state)
{
    (void)state;
    errors_release(ERRORS);
    arena_release(ARENA);
    return 0;
}

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test_teardown(name, release_test_state)

/* cmocka's assertions do not return, but are not declared so; this one is, for the analysers. */
#define require(condition)                                                                         \
    ((condition) ? (void)0 : (_assert_true(0, #condition, __FILE__, __LINE__), abort()))

#define assert_near(got, want, margin) check_near(got, want, margin, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* The newest message, as it would be printed, holds `part`. */
#define assert_error(part)                                                                         \
    assert_contains(test_errors.list.len ? error_text(ARENA, &VEC_LAST(&test_errors.list))         \
                                         : "(no error)",                                           \
                    part)

static inline void check_near(double got, double want, double margin, const char *file, int line)
{
    if (!(fabs(got - want) <= margin)) {
        print_error("%.17g is not within %g of %.17g\n", got, margin, want);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

#endif
