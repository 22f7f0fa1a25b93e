/* libc calls that overflow, keep hidden state or depend on the locale or time zone. Every source
 * file sees this through base/mem.h, so a use of one does not compile. */
#ifndef BASE_BANNED_H
#define BASE_BANNED_H

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#undef sprintf
#undef vsprintf
#define strcpy(...) banned_call_strcpy
#define strcat(...) banned_call_strcat
#define strncpy(...) banned_call_strncpy
#define strncat(...) banned_call_strncat
#define sprintf(...) banned_call_sprintf
#define vsprintf(...) banned_call_vsprintf
#define strtok(...) banned_call_strtok
#define atoi(...) banned_call_atoi
#define atof(...) banned_call_atof
#define system(...) banned_call_system
#define popen(...) banned_call_popen
#define localtime(...) banned_call_localtime
#define mktime(...) banned_call_mktime

/* The program stays in the C locale, which is what makes strtod and printf safe to use. */
#define setlocale(...) banned_call_setlocale

#endif
