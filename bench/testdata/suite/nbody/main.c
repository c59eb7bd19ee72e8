// Planets under gravity: floating-point arithmetic on small records.
#include <math.h>
#include <stdio.h>

typedef struct {
  double x, y, z, vx, vy, vz, mass;
} Body;

static double energy(const Body* bodies, long count) {
  double total = 0;
  for (long i = 0; i < count; i++) {
    const Body* a = &bodies[i];
    total += 0.5 * a->mass * (a->vx * a->vx + a->vy * a->vy + a->vz * a->vz);
    for (long j = i + 1; j < count; j++) {
      const Body* b = &bodies[j];
      double dx = a->x - b->x, dy = a->y - b->y, dz = a->z - b->z;
      total -= a->mass * b->mass / sqrt(dx * dx + dy * dy + dz * dz);
    }
  }
  return total;
}

static void step(Body* bodies, long count, double dt) {
  for (long i = 0; i < count; i++) {
    Body* a = &bodies[i];
    for (long j = i + 1; j < count; j++) {
      Body* b = &bodies[j];
      double dx = a->x - b->x, dy = a->y - b->y, dz = a->z - b->z;
      double squared = dx * dx + dy * dy + dz * dz;
      double k = dt / (squared * sqrt(squared));
      double ka = a->mass * k, kb = b->mass * k;
      a->vx -= dx * kb;
      a->vy -= dy * kb;
      a->vz -= dz * kb;
      b->vx += dx * ka;
      b->vy += dy * ka;
      b->vz += dz * ka;
    }
  }
  for (Body* body = bodies; body < bodies + count; body++) {
    body->x += dt * body->vx;
    body->y += dt * body->vy;
    body->z += dt * body->vz;
  }
}

int main(void) {
  enum { kCount = 6 };
  Body bodies[kCount] = {{.mass = 40}};
  for (int i = 1; i < kCount; i++) {
    double radius = i * i + 3;
    bodies[i] = (Body){.x = radius, .z = radius / 50, .vy = sqrt(40 / radius), .mass = 0.01 / i};
  }
  printf("%.12f\n", energy(bodies, kCount));
  for (int n = 0; n < 5000000; n++) step(bodies, kCount, 0.005);
  printf("%.12f %.15f\n", energy(bodies, kCount), bodies[3].x);
}
