// Bytes and tables: compresses made-up text by finding repeats, and expands it again.
#include "random.h"
#include "size.h"

#include <stdio.h>
#include <string.h>

enum { kMostBytes = 1 << 20, kWindow = 1 << 15, kShortest = 4, kLongest = 127 + kShortest, kTries = 16 };
static uint8_t text[kMostBytes + kLongest], packed[2 * kMostBytes], restored[kMostBytes + kLongest];
static int latest[kWindow], earlier[kWindow];

static int hashAt(int at) { return (int)((text[at] | text[at + 1] << 8 | text[at + 2] << 16) * 2654435761U >> 17); }

static int findRepeat(int at, int* source) {
  int best = 0;
  for (int from = latest[hashAt(at)], tries = kTries; from > 0 && at - from < kWindow && tries > 0; tries--) {
    int length = 0;
    while (length < kLongest && text[from + length] == text[at + length]) length++;
    if (length > best) *source = from;
    if (length > best) best = length;
    from = earlier[from % kWindow];
  }
  return best;
}

static int pack(int size) {
  memset(latest, 0, sizeof latest);
  int out = 0;
  for (int at = 0; at < size;) {
    int source = 0;
    int length = findRepeat(at, &source);
    if (length >= kShortest) {
      packed[out++] = 128 + length - kShortest;
      packed[out++] = (at - source) & 255;
      packed[out++] = (at - source) >> 8;
    } else {
      packed[out++] = text[at];
      length = 1;
    }
    for (; length > 0; length--, at++) {
      earlier[at % kWindow] = latest[hashAt(at)];
      latest[hashAt(at)] = at;
    }
  }
  return out;
}

static void unpack(int size) {
  for (int in = 0, out = 0; in < size;) {
    const int code = packed[in++];
    if (code < 128) {
      restored[out++] = code;
      continue;
    }
    const int distance = packed[in] | packed[in + 1] << 8;
    in += 2;
    for (int left = code - 128 + kShortest; left > 0; left--, out++) restored[out] = restored[out - distance];
  }
}

int main(int argc, char** argv) {
  const int size = scaled(kMostBytes, argc, argv);
  long total = 0;
  for (int round = 0; round < 120; round++) {
    for (int at = 0; at < size; text[at++] = ' ')
      for (uint32_t word = (nextRandom() % 700) * 2654435761U; word > 5; word /= 23) text[at++] = 'a' + (word % 23);
    const int packedSize = pack(size);
    unpack(packedSize);
    total += memcmp(text, restored, size) == 0 ? packedSize : -1;
  }
  printf("%ld\n", total);
}
