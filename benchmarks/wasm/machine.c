// A large switch: a small stack machine that counts the steps of 3n + 1 sequences.
#include "size.h"

#include <stdio.h>

enum { kPush, kLoad, kStore, kAdd, kMultiply, kHalve, kIsOdd, kLess, kJump, kJumpIfZero, kStop };

// The variables are the number and the steps so far.
static int program[] = {kPush, 1,      kLoad,  0,         kLess, kJumpIfZero, 38,    kLoad,  1,      kPush,
                        1,     kAdd,   kStore, 1,         kLoad, 0,           kLoad, 0,      kIsOdd, kJumpIfZero,
                        31,    kPush,  3,      kMultiply, kPush, 1,           kAdd,  kStore, 0,      kJump,
                        0,     kHalve, kStore, 0,         kJump, 0,           kStop, kStop,  kStop};

static long long run(const int* code, long long start) {
  long long variables[2] = {start, 0};
  long long stack[8] = {0};
  for (int pc = 0, top = 2;;) {
    switch (code[pc++]) {
    case kPush: stack[++top] = code[pc++]; break;
    case kLoad: stack[++top] = variables[code[pc++]]; break;
    case kStore: variables[code[pc++]] = stack[top--]; break;
    case kAdd: top--, stack[top] += stack[top + 1]; break;
    case kMultiply: top--, stack[top] *= stack[top + 1]; break;
    case kHalve: stack[top] /= 2; break;
    case kIsOdd: stack[top] &= 1; break;
    case kLess: top--, stack[top] = stack[top] < stack[top + 1]; break;
    case kJump: pc = code[pc]; break;
    case kJumpIfZero: pc = stack[top--] == 0 ? code[pc] : pc + 1; break;
    default: return variables[1];
    }
  }
}

int main(int argc, char** argv) {
  long long steps = 0;
  for (int start = scaled(600000, argc, argv); start > 0; start--) steps += run(program, start);
  printf("%lld\n", steps);
}
