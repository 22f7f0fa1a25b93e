#include "audit/measurement.h"

#include <math.h>
#include <strings.h>

#include "base/utf8.h"

/* A figure in its text, where all white space is single spaces. */
struct sighting {
    struct arena *arena;
    const char *text;
    struct figure *figure;
    const char *unit; /* what follows its last digit, without the space */
    bool is_attached; /* nothing parts the two */
    bool is_whole;
};

static const char *const comparatives[] = {
    "faster",         "slower",      "quicker",    "longer",    "shorter",   "larger",
    "bigger",         "smaller",     "higher",     "lower",     "greater",   "better",
    "worse",          "cheaper",     "more",       "less",      "fewer",     "heavier",
    "lighter",        "speedup",     "speed-up",   "slowdown",  "as fast",   "as slow",
    "as long",        "as much",     "as many",    "as large",  "as big",    "as high",
    "as often",       "that of",     "the time",   "the cost",  "the speed", "the size",
    "the throughput", "the latency", "the memory", "nhanh hơn", "chậm hơn",  "lâu hơn",
    "so với",         NULL};

/* After these a number is a name, so a following word is only a word: "Figure 3 times the boot". */
static const char *const numbered_things[] = {
    "section", "chapter", "figure",   "fig.", "table", "step",  "page",   "line",      "item",
    "version", "release", "appendix", "part", "rfc",   "linux", "python", "iphone",    "listing",
    "§",       "mục",     "chương",   "hình", "bảng",  "bước",  "trang",  "phiên bản", NULL};

/* The end of the phrase that `at` starts with, after any space; NULL if there is none. */
static const char *phrase_at(const char *at, const char *const *phrases)
{
    at = str_skip_space(at);
    for (; *phrases; phrases++) {
        size_t len = strlen(*phrases);
        if (strncasecmp(at, *phrases, len) != 0)
            continue;
        const char *next = at + len;
        if (!utf8_is_word(utf8_next(&next)))
            return at + len;
    }
    return NULL;
}

static bool comes_before(const struct sighting *seen, const char *const *phrases)
{
    return phrase_at(seen->figure->end, phrases) != NULL;
}

static bool comes_after(const struct sighting *seen, const char *const *phrases)
{
    const char *end = seen->figure->start;
    end -= end > seen->text && end[-1] == ' ';
    for (; *phrases; phrases++) {
        size_t len = strlen(*phrases);
        if ((size_t)(end - seen->text) >= len && strncasecmp(end - len, *phrases, len) == 0 &&
            (end - len == seen->text || !is_letter(**phrases) || !is_alnum(*(end - len - 1))))
            return true;
    }
    return false;
}

static bool take_unit(const struct sighting *seen, const char *end, struct unit unit)
{
    struct figure *figure = seen->figure;
    figure->end = end;
    figure->first.unit = figure->second.unit = unit;
    figure->first.has_unit = figure->second.has_unit = true;
    return true;
}

static bool is_factor(const struct sighting *seen)
{
    const char *end = seen->figure->end;
    const char *fold = phrase_at(end, WORDS("-fold", "fold"));
    if (fold)
        return !phrase_at(fold, WORDS("cross", "CV")) && take_unit(seen, fold, unit_ratio);
    const char *times = phrase_at(end, WORDS("times", "lần"));
    if (!times)
        return comes_after(seen,
                           WORDS("by a factor of", "speedup of", "speed-up of", "slowdown of")) &&
               take_unit(seen, end, unit_ratio);
    bool compares = phrase_at(times, comparatives) ||
                    comes_after(seen, WORDS("gấp", "gấp khoảng", "gấp gần", "gấp hơn", "nhanh hơn",
                                            "chậm hơn", "lâu hơn", "cao hơn", "thấp hơn", "lớn hơn",
                                            "nhỏ hơn", "tăng", "giảm", "faster by", "slower by"));
    return (compares || (!seen->is_whole && !comes_after(seen, numbered_things))) &&
           take_unit(seen, times, unit_ratio);
}

/* Units that the table of units lacks, and rates of any noun: "40 allocs/op". */
static bool has_other_unit(const struct sighting *seen)
{
    const char *start = str_skip_space(seen->figure->end);
    const char *end =
        phrase_at(start, WORDS("cycles", "watts", "joules", "°C", "mW", "kW", "mJ", "kWh",
                               "mili giây", "micro giây", "nano giây", "miligiây", "chu kỳ"));
    if (!end && *start == 'W' && start > seen->figure->end)
        end = phrase_at(start, WORDS("W"));
    if (!end) {
        const char *noun = start;
        for (const char *next = noun; !is_digit(*noun) && utf8_is_word(utf8_next(&next));)
            noun = next;
        end = phrase_at(noun, WORDS("/s", "/sec", "/second", "/min", "/ms", "/op", "/iter", "/giây",
                                    "per second", "per sec", "mỗi giây"));
    }
    if (!end && phrase_at(start, WORDS("yêu cầu/giây", "thao tác/giây", "giao dịch/giây")))
        end = strchr(start, '/') + strlen("/giây");
    return end &&
           take_unit(seen, end,
                     unit_parse(seen->arena, str_trim(seen->arena, start, (size_t)(end - start))));
}

/* "1920 × 1080", "2x Xeon", "802.1X" and the start of a hexadecimal number. */
static bool is_no_ratio(const struct sighting *seen)
{
    const char *next = str_skip_space(seen->figure->end);
    double number = seen->figure->first.number;
    if (comes_before(seen, comparatives))
        return false;
    return is_digit(*next) || number == 0 || str_starts(seen->figure->start, "802.") ||
           (seen->is_whole &&
            ((*next >= 'A' && *next <= 'Z') || (!seen->is_attached && is_letter(*seen->unit))));
}

static bool is_no_share(const struct sighting *seen)
{
    return comes_before(seen, WORDS("confidence", "CI", "CIs", "credible", "interval", "intervals",
                                    "level", "significance", "percentile", "quantile", "bootstrap",
                                    "prediction interval", "tin cậy")) ||
           comes_after(seen,
                       WORDS("confidence", "confidence of", "confidence level",
                             "confidence level of", "confidence level is", "significance level of",
                             "significant at", "tin cậy", "mức ý nghĩa", "width:", "height:")) ||
           (!seen->is_attached && is_digit(*str_skip_space(seen->figure->end))) ||
           (seen->figure->first.number == 100 &&
            comes_before(seen, WORDS("sure", "certain", "compatible", "free", "safe", "open",
                                     "reproducible", "deterministic", "correct", "pure",
                                     "consistent", "portable", "synchronous", "asynchronous")));
}

/* "the 1990s", "the '80s", "100s of", "404s", "1s and 0s". */
static bool is_plural(const struct sighting *seen)
{
    double number = seen->figure->first.number;
    bool is_round = fmod(number, 10) == 0;
    if (!seen->is_attached || !seen->is_whole || !str_eq(seen->unit, "s"))
        return false;
    return (is_round && number >= 1800 && number < 2100) ||
           (is_round && number >= 20 && number < 100 &&
            comes_after(seen, WORDS("the", "'", "’", "early", "late", "mid-"))) ||
           ((number == 10 || number == 100 || number == 1000) && comes_before(seen, WORDS("of"))) ||
           phrase_at(seen->figure->start, WORDS("401s", "403s", "404s", "429s", "502s", "503s")) ||
           number == 0 || comes_before(seen, WORDS("and 0s")) || comes_after(seen, WORDS("0s and"));
}

static bool is_no_duration(const struct sighting *seen)
{
    const char *unit = seen->unit;
    if (strlen(unit) <= 2 && *unit >= 'A' && *unit <= 'Z')
        return true;
    if (str_in(unit, WORDS("h", "giờ")) &&
        (comes_after(seen, WORDS("at", "lúc", "vào", "hồi")) ||
         comes_before(seen, WORDS("sáng", "trưa", "chiều", "tối", "đêm", "ngày", "UTC"))))
        return true;
    return is_plural(seen) || (str_eq(unit, "phút") && comes_after(seen, WORDS("giờ"))) ||
           comes_before(seen, WORDS("ago", "clock", "a day"));
}

/* Part of an address, a link's label, a code point, a date, or a file's or processor's name. */
static bool is_in_name(const struct sighting *seen)
{
    enum {
        MOST_NAME_BYTES = 2048
    };
    const struct figure *figure = seen->figure;
    const char *start = figure->start;
    while (start > seen->text && start[-1] != ' ' && figure->start - start < MOST_NAME_BYTES)
        start--;
    const char *before = arena_strndup(seen->arena, start, (size_t)(figure->start - start));
    return strstr(before, "://") || strstr(before, "www.") || strstr(before, "][") ||
           str_ends(before, "U+") || (str_ends(before, "U") && *figure->start == '+') ||
           comes_after(seen, WORDS("ISO", "IEEE")) ||
           (*figure->start == '-' && *before && is_digit(figure->start[-1])) ||
           str_ends(before, "#") || str_starts(before, "./") ||
           (*before == '/' && is_letter(before[1])) ||
           (seen->is_attached && is_one_of(*figure->end, "._") && figure->end[1] >= 'a' &&
            figure->end[1] <= 'z') ||
           (str_ends(seen->unit, "Hz") && comes_after(seen, WORDS("@")));
}

static bool is_measurement(const struct sighting *seen)
{
    const struct amount *last =
        seen->figure->is_range ? &seen->figure->second : &seen->figure->first;
    const struct unit *unit = last->has_unit ? &last->unit : &seen->figure->first.unit;
    if (is_in_name(seen))
        return false;
    if (!seen->figure->first.has_unit)
        return is_factor(seen) || has_other_unit(seen);
    if (str_in(seen->unit, WORDS("second", "us", "x", "s", "h", "B", "min", "minutes", "giờ")) &&
        (seen->is_whole || is_one_of(*seen->unit, "xB") || str_eq(seen->unit, "second")) &&
        (seen->is_attached || !str_eq(seen->unit, "s")) && comes_after(seen, numbered_things))
        return false;
    if (unit_is_pure(unit))
        return str_eq(unit->name, "%") ? !is_no_share(seen) : !is_no_ratio(seen);
    if (unit_is_time(unit))
        return !is_no_duration(seen);
    if (unit->time || str_ends(seen->unit, "/op") || str_ends(seen->unit, "/iter"))
        return true;
    /* What is left is an amount of data, or a count. */
    return unit->data && !str_eq(unit->name, "bit") &&
           !str_in(seen->unit, WORDS("b", "-byte", "-b", "-B")) &&
           !(str_eq(seen->unit, "B") && seen->is_attached &&
             (last->number < 16 || comes_before(seen, WORDS("model", "parameters", "params"))));
}

static struct sighting sight(struct arena *arena, const char *text, struct figure *figure)
{
    const char *unit = figure->end;
    while (!is_digit(unit[-1]))
        unit--;
    return (struct sighting){
        arena,        text,
        figure,       str_trim(arena, unit, (size_t)(figure->end - unit)),
        *unit != ' ', figure->first.step >= 1 && (!figure->is_range || figure->second.step >= 1)};
}

/* "5 ms and 7 ms", "from 14 s to 2 s" and "Linux 6.1 - 5 ms" are two figures each. Returns where
 * the first ends, or NULL for a true range. */
static const char *false_joint(const struct sighting *seen)
{
    const struct figure *figure = seen->figure;
    for (const char *at = figure->start; figure->is_range && at < figure->end; at++) {
        if (str_starts(at, " and "))
            return comes_after(seen, WORDS("between")) ? NULL : at;
        if (*at == ' ' && phrase_at(at, WORDS("to", "đến", "tới")))
            return is_digit(at[-1]) ? NULL : at;
        if (*at == ' ' && (str_starts(at, " — ") || str_starts(at, " - ")) &&
            figure->first.number > figure->second.number)
            return at;
    }
    return NULL;
}

static void find_between(struct arena *arena, const char *text, const char *start, const char *end,
                         const char *lang, figure_list *out)
{
    const char *part = arena_strndup(arena, start, (size_t)(end - start));
    figure_list figures = figures_find(arena, part, lang, NULL);
    for (size_t i = 0; i < figures.len; i++) {
        struct figure *figure = &figures.items[i];
        figure->start = start + (figure->start - part);
        figure->end = start + (figure->end - part);
        struct sighting seen = sight(arena, text, figure);
        const char *joint = false_joint(&seen);
        if (joint) {
            find_between(arena, text, figure->start, joint, lang, out);
            find_between(arena, text, joint, figure->end, lang, out);
        } else if (is_measurement(&seen)) {
            VEC_PUSH(arena, out, *figure);
        }
    }
}

/* As `time` prints them: 0m1.520s. To figures_find that is one word. */
static void find_stopwatch_times(struct arena *arena, const char *text, figure_list *out)
{
    for (const char *at = text; *at; at++) {
        if (!is_digit(*at) || (at > text && !is_one_of(at[-1], " (~")))
            continue;
        const char *mark = at + strspn(at, "0123456789");
        if (*mark != 'm' || !is_digit(mark[1]))
            continue;
        const char *end = mark + 1 + strspn(mark + 1, "0123456789.,");
        struct amount amount = {.number = 60 * strtod(at, NULL) + strtod(mark + 1, NULL),
                                .has_unit = true,
                                .unit = unit_parse(arena, "s")};
        if (*end == 's' && !is_alnum(end[1]))
            VEC_PUSH(arena, out, (struct figure){.start = at, .end = end + 1, .first = amount});
    }
}

static int by_start(const void *a, const void *b)
{
    const char *first = ((const struct figure *)a)->start,
               *second = ((const struct figure *)b)->start;
    return (first > second) - (first < second);
}

figure_list measurements_find(struct arena *arena, const char *text, const char *lang)
{
    figure_list found = {0};
    find_between(arena, text, text, text + strlen(text), lang, &found);
    find_stopwatch_times(arena, text, &found);
    VEC_SORT(&found, by_start);
    return found;
}

bool measurement_heading_counts(struct arena *arena, const char *heading)
{
    return str_in(utf8_lower(arena, str_trim(arena, heading, strlen(heading))),
                  WORDS("n", "#", "samples", "runs", "count", "dropped", "threads", "cores",
                        "version", "kernel", "year", "số mẫu"));
}

static bool is_unit(struct arena *arena, const char *word)
{
    const char *trial = arena_printf(arena, "99.5 %s", word);
    figure_list found = measurements_find(arena, trial, NULL);
    return found.len == 1 && !*found.items[0].end && !strpbrk(word, "0123456789");
}

const char *measurement_heading_unit(struct arena *arena, const char *heading)
{
    heading = str_trim(arena, heading, strlen(heading));
    for (const char *at = heading; (at = strpbrk(at, "([,")); at++) {
        const char *word = str_trim(arena, at + 1, strcspn(at + 1, "([)],;"));
        if (is_unit(arena, word) && !(*at == ',' && str_eq(word, "min")) &&
            !str_eq(word, "times") && !str_eq(word, "lần") &&
            !(str_eq(word, "s") && at > heading && is_letter(at[-1]) &&
              !str_eq_nocase(heading, "time(s)")))
            return word;
    }
    const char *last = heading + strlen(heading);
    while (last > heading && !is_one_of(last[-1], " _"))
        last--;
    if (str_in(str_lower(arena, last), WORDS("speedup", "speed-up", "slowdown", "ratio")))
        return "×";
    bool is_word = str_in(str_lower(arena, last),
                          WORDS("min", "x", "b", "h", "w", "second", "times", "lần", "giờ"));
    bool is_figure = measurements_find(arena, heading, NULL).len;
    return !is_word && !is_figure && is_unit(arena, last) ? last : NULL;
}
