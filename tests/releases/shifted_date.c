// Preloaded into a program, this moves its date by $INAROW_DATE_SHIFT_S seconds, and leaves its
// timers alone. libfaketime moves those too, which stalls Asio.
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec* now) {
  const int status = (int)syscall(SYS_clock_gettime, clock, now);
  if (status == 0 && clock == CLOCK_REALTIME) now->tv_sec += atol(getenv("INAROW_DATE_SHIFT_S"));
  return status;
}
