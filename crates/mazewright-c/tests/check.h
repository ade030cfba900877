/* Assertions that also hold in a release build. */

#include <stdio.h>
#include <stdlib.h>

#include "mazewright.h"

#define CHECK(condition)                                                                          \
  do {                                                                                            \
    if (!(condition)) {                                                                           \
      fprintf(stderr, "%s:%d: %s (last error: %s)\n", __FILE__, __LINE__, #condition, mw_last_error()); \
      exit(EXIT_FAILURE);                                                                         \
    }                                                                                             \
  } while (0)

#define OK(call) CHECK((call) == MW_OK)
#define SAME(one, other) ((one).x == (other).x && (one).y == (other).y)
#define AT(x, y) ((mw_point){x, y})
