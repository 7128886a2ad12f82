// Floating point: forty bodies that attract one another.
#include "random.h"
#include "size.h"

#include <math.h>
#include <stdio.h>

enum { kBodies = 40 };
static struct Body {
  double place[3], speed[3], mass;
} bodies[kBodies];

static void advance(double step) {
  for (int i = 0; i < kBodies; i++)
    for (int j = i + 1; j < kBodies; j++) {
      double apart[3];
      double square = 0.01;
      for (int k = 0; k < 3; k++) {
        apart[k] = bodies[i].place[k] - bodies[j].place[k];
        square += apart[k] * apart[k];
      }
      const double pull = step / (square * sqrt(square));
      for (int k = 0; k < 3; k++) {
        bodies[i].speed[k] -= apart[k] * bodies[j].mass * pull;
        bodies[j].speed[k] += apart[k] * bodies[i].mass * pull;
      }
    }
  for (int i = 0; i < kBodies; i++)
    for (int k = 0; k < 3; k++) bodies[i].place[k] += step * bodies[i].speed[k];
}

int main(int argc, char** argv) {
  for (int i = 0; i < kBodies; i++) {
    for (int k = 0; k < 3; k++) bodies[i].place[k] = nextRandom() % 1000 / 100.0;
    bodies[i].mass = 1 + (nextRandom() % 10);
  }
  for (int left = scaled(600000, argc, argv); left > 0; left--) advance(1e-5);
  printf("%.6f %.6f\n", bodies[0].place[0], bodies[kBodies - 1].speed[2]);
}
