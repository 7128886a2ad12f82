// The same numbers on every machine.
#pragma once

#include <stdint.h>

static uint64_t randomState = 88172645463325252ULL;

static inline uint32_t nextRandom(void) {
  randomState ^= randomState << 13;
  randomState ^= randomState >> 7;
  randomState ^= randomState << 17;
  return (uint32_t)(randomState >> 32);
}
