// Large library functions with many paths: numbers are printed, parsed and put through exp, log and sin.
#include "random.h"
#include "size.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  char line[100];
  unsigned long letters = 0;
  double sum = 0;
  for (int left = scaled(3000000, argc, argv); left > 0; left--) {
    const int number = (int)(nextRandom() % 2000000) - 1000000;
    snprintf(line, sizeof line, "%d %x %s %.3f", number, (unsigned)left, left % 3 ? "word" : "other", number / 64.0);
    char* end = NULL;
    sum += sin((double)strtol(line, &end, 10)) + log(1 + exp(strtod(strrchr(end, ' '), NULL) / 1e4));
    letters += strlen(line);
  }
  printf("%lu %.3f\n", letters, sum);
}
