// A small ray tracer: calls through tables of functions, and small structs passed by value.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  double x, y, z;
} Vec;

static Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec scale(Vec a, double k) { return (Vec){a.x * k, a.y * k, a.z * k}; }
static double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec unit(Vec a) { return scale(a, 1 / sqrt(dot(a, a))); }

typedef struct {
  Vec from, direction;
} Ray;

typedef struct {
  Vec normal, colour;
} Surface;

typedef struct Shape {
  // Whether the ray meets the shape, and if so how far along.
  bool (*distance)(const struct Shape*, const Ray*, double* t);
  Surface (*surface_at)(const struct Shape*, Vec point);
} Shape;

typedef struct {
  Shape shape;
  Vec centre, colour;
  double radius;
} Sphere;

static bool sphere_distance(const Shape* shape, const Ray* ray, double* t) {
  const Sphere* sphere = (const Sphere*)shape;
  Vec offset = sub(sphere->centre, ray->from);
  double along = dot(offset, ray->direction);
  double depth = along * along - dot(offset, offset) + sphere->radius * sphere->radius;
  if (depth < 0) return false;
  *t = along - sqrt(depth);
  return *t > 1e-6;
}

static Surface sphere_surface(const Shape* shape, Vec point) {
  const Sphere* sphere = (const Sphere*)shape;
  return (Surface){unit(sub(point, sphere->centre)), sphere->colour};
}

typedef struct {
  Shape shape;
  double height;
} Floor;

static bool floor_distance(const Shape* shape, const Ray* ray, double* t) {
  if (ray->direction.y > -1e-9) return false;
  *t = (((const Floor*)shape)->height - ray->from.y) / ray->direction.y;
  return *t > 1e-6;
}

static Surface floor_surface(const Shape* shape, Vec point) {
  (void)shape;
  long tile = floor(point.x) + floor(point.z);
  return (Surface){{0, 1, 0}, tile & 1 ? (Vec){0.2, 0.2, 0.3} : (Vec){0.9, 0.9, 0.9}};
}

typedef struct {
  const Shape* shapes[32];
  int count;
  Vec sun;
} Scene;

typedef struct {
  const Shape* shape;
  double distance;
} Hit;

static Hit nearest(const Scene* scene, Ray ray) {
  Hit best = {NULL, 1e6};
  for (int i = 0; i < scene->count; i++) {
    const Shape* shape = scene->shapes[i];
    double t;
    if (shape->distance(shape, &ray, &t) && t < best.distance) best = (Hit){shape, t};
  }
  return best;
}

static Vec trace(const Scene* scene, Ray ray, int depth) {
  Hit hit = nearest(scene, ray);
  if (!hit.shape) return (Vec){0.4, 0.6, 0.9};
  Vec point = add(ray.from, scale(ray.direction, hit.distance));
  Surface surface = hit.shape->surface_at(hit.shape, point);
  double light = 0.1, facing = dot(surface.normal, scene->sun);
  if (facing > 0 && !nearest(scene, (Ray){point, scene->sun}).shape) light += 0.8 * facing;
  Vec colour = scale(surface.colour, light);
  if (depth == 0) return colour;
  Vec bounce = sub(ray.direction, scale(surface.normal, 2 * dot(ray.direction, surface.normal)));
  return add(scale(colour, 0.7), scale(trace(scene, (Ray){point, bounce}, depth - 1), 0.3));
}

int main(void) {
  Floor ground = {{floor_distance, floor_surface}, -1};
  Scene scene = {{&ground.shape}, 1, unit((Vec){1, 2, -1})};
  for (int i = 0; i < 16; i++) {
    double a = i % 4, b = i / 4;
    Sphere* sphere = malloc(sizeof(Sphere));
    *sphere = (Sphere){.shape = {sphere_distance, sphere_surface},
                       .centre = {a * 2 - 3, b * 0.4 - 0.3, 5 + b * 2},
                       .colour = {a / 4, b / 4, 0.6},
                       .radius = 0.7};
    scene.shapes[scene.count++] = &sphere->shape;
  }
  enum { kSize = 1300 };
  uint32_t hash = 0;
  for (int y = 0; y < kSize; y++) {
    for (int x = 0; x < kSize; x++) {
      Vec direction = unit((Vec){(double)x / kSize - 0.5, 0.4 - (double)y / kSize, 0.8});
      Vec colour = scale(trace(&scene, (Ray){{0, 0.5, 0}, direction}, 4), 255);
      hash = hash * 31 + ((int)colour.x << 16) + ((int)colour.y << 8) + (int)colour.z;
    }
  }
  printf("%u\n", hash);
}
