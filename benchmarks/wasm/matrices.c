// Nested loops in one long call: products of matrices, and a relaxation on a grid.
#include "size.h"

#include <stdio.h>

enum { kSize = 300 };
static double a[kSize][kSize], b[kSize][kSize], c[kSize][kSize];

int main(int argc, char** argv) {
  for (int i = 0; i < kSize; i++)
    for (int j = 0; j < kSize; j++) {
      a[i][j] = (i * j % 7) / 1000.0;
      b[i][j] = (i + (2 * j)) % 5;
    }
  const int rows = scaled(kSize, argc, argv);
  for (int round = scaled(120, argc, argv); round > 0; round--) {
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < kSize; j++) {
        double sum = 0;
        for (int k = 0; k < kSize; k++) sum += a[i][k] * b[k][j];
        c[i][j] = sum;
      }
    for (int i = 1; i < kSize - 1; i++)
      for (int j = 1; j < kSize - 1; j++) b[i][j] = 1 + ((c[i - 1][j] + c[i + 1][j] + c[i][j - 1] + c[i][j + 1]) / 4);
  }
  printf("%.6f\n", b[1][kSize / 2]);
}
