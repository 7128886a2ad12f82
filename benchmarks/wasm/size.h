// A program's first argument divides its work, for the tests.
#pragma once

#include <stdlib.h>

static inline int scaled(int usual, int argc, char** argv) {
  const long divisor = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
  return usual / divisor > 0 ? (int)(usual / divisor) : 1;
}
