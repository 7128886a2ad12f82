// Memory and division: a sieve, then powers modulo each prime.
#include "size.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint64_t power(uint64_t base, uint32_t exponent, uint64_t modulus) {
  uint64_t result = 1;
  for (; exponent != 0; exponent >>= 1, base = base * base % modulus)
    if (exponent & 1) result = result * base % modulus;
  return result;
}

int main(int argc, char** argv) {
  const int limit = scaled(4000000, argc, argv);
  char* isComposite = malloc(limit);
  uint64_t sum = 0;
  for (int round = 0; round < 40; round++) {
    memset(isComposite, 0, limit);
    for (int factor = 2; factor * factor < limit; factor++)
      if (!isComposite[factor])
        for (int multiple = factor * factor; multiple < limit; multiple += factor) isComposite[multiple] = 1;
    for (int number = 3; number < limit; number++)
      if (!isComposite[number]) sum += power(round + 2, number / 2, number);
  }
  printf("%llu\n", (unsigned long long)sum);
  free(isComposite);
}
