// Arithmetic on 32 and 64 bits: a table-driven checksum, a mixing function, and a table with open addressing.
#include "random.h"
#include "size.h"

#include <stdio.h>

enum { kBytes = 1 << 16, kRows = 1 << 16 };
static uint8_t text[kBytes];
static uint32_t remainders[256];
static uint64_t keys[kRows];

static uint32_t checksum(uint32_t sum) {
  for (int i = 0; i < kBytes; i++) sum = remainders[(sum ^ text[i]) & 255] ^ (sum >> 8);
  return sum;
}

static uint64_t mix(uint64_t value) {
  for (int round = 0; round < 3; round++) value = ((value << 23 | value >> 41) ^ (value >> 7)) * 0x9E3779B97F4A7C15ULL;
  return value | 1;
}

static int insert(uint64_t key) {
  for (uint32_t row = (uint32_t)(key % 65521);; row = (row + 1) % kRows) {
    if (keys[row] == key) return 0;
    if (keys[row] != 0) continue;
    keys[row] = key;
    return 1;
  }
}

int main(int argc, char** argv) {
  for (uint32_t i = 0; i < 256; i++) {
    remainders[i] = i;
    for (int bit = 0; bit < 8; bit++) remainders[i] = (remainders[i] >> 1) ^ (remainders[i] & 1 ? 0xEDB88320 : 0);
  }
  for (int i = 0; i < kBytes; i++) text[i] = (uint8_t)nextRandom();
  uint32_t sum = 0;
  for (int round = scaled(4500, argc, argv); round > 0; round--) {
    sum = checksum(sum);
    for (int row = 0; row < kRows; row++) keys[row] = 0;
    for (int i = 0; i < kRows / 2; i++) sum += insert(mix(nextRandom() % kRows));
  }
  printf("%u\n", sum);
}
