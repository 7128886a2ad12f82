// Recursion and the C library's allocator: trees that are built, walked and freed.
#include "size.h"

#include <stdio.h>

struct Node {
  struct Node *left, *right;
  int value;
};

static struct Node* build(int depth, int value) {
  struct Node* node = malloc(sizeof *node);
  node->value = value;
  node->left = depth > 0 ? build(depth - 1, 2 * value) : NULL;
  node->right = depth > 0 ? build(depth - 1 - (value % 5 == 0 && depth > 1), (2 * value) + 1) : NULL;
  return node;
}

static unsigned release(struct Node* node) {
  if (!node) return 0;
  unsigned sum = node->value + release(node->left);
  sum += 3 * release(node->right);
  free(node);
  return sum;
}

int main(int argc, char** argv) {
  unsigned sum = 0;
  for (int round = scaled(8000, argc, argv); round > 0; round--) sum += release(build(8 + (round % 9), round));
  printf("%u\n", sum);
}
