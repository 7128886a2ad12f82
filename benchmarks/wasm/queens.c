// Calls: the placements of queens by backtracking, and a doubly recursive function.
#include "size.h"

#include <stdio.h>

static int columns[16];

static int isSafe(int row, int column) {
  for (int above = 0; above < row; above++)
    if (columns[above] == column || abs(columns[above] - column) == row - above) return 0;
  return 1;
}

static int place(int row, int size) {
  if (row == size) return 1;
  int found = 0;
  for (int column = 0; column < size; column++) {
    if (!isSafe(row, column)) continue;
    columns[row] = column;
    found += place(row + 1, size);
  }
  return found;
}

static int paths(int across, int down) {
  return across == 0 || down == 0 ? 1 : paths(across - 1, down) + paths(across, down - 1);
}

int main(int argc, char** argv) {
  unsigned total = 0;
  for (int round = scaled(300, argc, argv); round > 0; round--)
    total += place(0, 9 + (round % 2)) + paths(12, 11 + (round % 3));
  printf("%u\n", total);
}
