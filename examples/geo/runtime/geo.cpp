// The native side of geo. Strings and structs arrive by pointer, and leave through a leading one.
#include <morph/artifact.h>
#include <morph/runtime.h>

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace {

struct Point {
  double x, y;
};

struct Path {
  std::vector<Point> points;
};

double current_scale = 1;

std::string text_of(const Point& p) {
  char text[64];
  std::snprintf(text, sizeof text, "(%.6g, %.6g)", p.x, p.y);
  return text;
}

morph::String collected(const std::string& text) {
  return morph::copy_string(text.data(), text.size());
}

void require_positive(double step) {
  if (!(step > 0)) morph::raise("GeoError", "the step must be positive");
}

}  // namespace

extern "C" {

double geo_hypot(double a, double b) { return std::sqrt(a * a + b * b); }

void geo_point_add(Point* sum, const Point* a, const Point* b) {
  *sum = {a->x + b->x, a->y + b->y};
}

double geo_point_length(const Point* p) { return geo_hypot(p->x, p->y); }

void geo_point_label(morph::String* label, const Point* p, const morph::String* name) {
  *label = collected(std::string(name->data, name->data + name->size) + text_of(*p));
}

Path* geo_path_new() { return morph::make_handle<Path>(0); }

Path* geo_path_copy(const Path* path) {
  return morph::make_handle<Path>(path->points.size() * sizeof(Point), *path);
}

void geo_path_add(Path* path, const Point* p) { path->points.push_back(*p); }

int64_t geo_path_count(const Path* path) { return static_cast<int64_t>(path->points.size()); }

void geo_path_at(Point* p, const Path* path, int64_t index) {
  if (index < 0 || index >= geo_path_count(path)) {
    morph::raise("GeoError", ("the path has no point " + std::to_string(index)).c_str());
  }
  *p = path->points[index];
}

void geo_path_text(morph::String* out, const Path* path) {
  std::string text = "path";
  for (const Point& p : path->points) text += " " + text_of(p);
  *out = collected(text);
}

int64_t geo_snap_int(int64_t value, int64_t step) {
  require_positive(static_cast<double>(step));
  return value - value % step;
}

double geo_snap_double(double value, double step) {
  require_positive(step);
  return value - std::fmod(value, step);
}

double geo_scale() { return current_scale; }

void geo_set_scale(double scale) { current_scale = scale; }

void geo_legend_text(morph::String* out, const morph::Datum* legend) {
  std::string text = legend->name + std::string(":");
  for (int64_t i = 0; i < legend->count; i++) {
    const morph::Datum& entry = legend->items[i];
    text += " " + std::string(entry.name) + "=" + entry.text;
  }
  *out = collected(text);
}

}  // extern "C"
