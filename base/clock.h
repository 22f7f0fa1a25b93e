/* The monotonic clock, for durations and deadlines. base/date.h has the time of day. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

double clock_seconds(void);

#endif
