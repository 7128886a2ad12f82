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
  printf("%d %d\n", place(0, 7 + scaled(6, argc, argv)), paths(15, 3 + scaled(13, argc, argv)));
}
