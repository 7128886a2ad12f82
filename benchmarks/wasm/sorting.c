// Indirect calls and unpredictable branches: the C library's qsort, then a merge sort.
#include "random.h"
#include "size.h"

#include <stdio.h>
#include <string.h>

static int compare(const void* left, const void* right) {
  const uint32_t a = *(const uint32_t*)left;
  const uint32_t b = *(const uint32_t*)right;
  return (a > b) - (a < b);
}

static void mergeSort(uint32_t* items, uint32_t* spare, int count) {
  if (count < 2) return;
  const int half = count / 2;
  mergeSort(items, spare, half);
  mergeSort(items + half, spare, count - half);
  for (int out = 0, left = 0, right = half; out < count; out++)
    spare[out] = right == count || (left < half && items[left] <= items[right]) ? items[left++] : items[right++];
  memcpy(items, spare, count * sizeof *items);
}

int main(int argc, char** argv) {
  const int count = scaled(200000, argc, argv);
  uint32_t* items = malloc(2 * sizeof *items * count);
  uint32_t sum = 0;
  for (int round = 0; round < 60; round++) {
    for (int i = 0; i < count; i++) items[i] = nextRandom();
    if (round % 6 == 0)
      qsort(items, count, sizeof *items, compare);
    else
      mergeSort(items, items + count, count);
    sum = (sum * 31) + items[count / 3];
  }
  printf("%u\n", sum);
  free(items);
}
