// Linear gradients.
#include <cairo.h>

#include <initializer_list>

#include "paint/painter.h"

namespace morph::ui {
namespace {

// places_of puts each stop on a line of some length, as a fraction of it.
Vec<float> places_of(const Vec<Stop>& stops, float length) {
  Vec<float> places;
  float reached = -kInfinity;
  for (int i = 0; i < stops.size(); i++) {
    const float otherwise = i == 0 ? 0 : i == stops.size() - 1 ? 1 : kUnknown;
    const float at = known_or(stops[i].at.of(length) / length, otherwise);
    places.push(known(at) ? reached = larger(reached, at) : at);
  }
  for (int i = 0, next = 0; i < places.size(); i++) {
    while (next < i || !known(places[next])) next++;
    if (next > i) places[i] = places[i - 1] + (places[next] - places[i - 1]) / (next - i + 1);
  }
  return places;
}

// cairo mixes without alpha multiplied in, so a clear stop borrows its neighbours' colours.
void add_stop(cairo_pattern_t* pattern, const Vec<Stop>& stops, int i, float at) {
  const Color own = stops[i].color;
  for (const int side : {i - 1, i + 1}) {
    const Color c = own.a == 0 && side >= 0 && side < stops.size() ? stops[side].color : own;
    cairo_pattern_add_color_stop_rgba(pattern, at, c.r / 255, c.g / 255, c.b / 255, own.a);
  }
}

}  // namespace

void paint_gradient(const Painter& painter, const Gradient& gradient, const Shape& shape,
                    Rect area) {
  if (area.empty()) return;
  double x = sin(gradient.angle * kPi / 180), y = -cos(gradient.angle * kPi / 180);
  if (gradient.corner) {
    const double diagonal = hypot(area.width(), area.height());
    x = copysign(area.height() / diagonal, x);
    y = copysign(area.width() / diagonal, y);
  }
  const double length = fabs(area.width() * x) + fabs(area.height() * y);
  const Vec<float> places = places_of(gradient.stops, length);
  // cairo's stops lie between its two points, and those of CSS may lie outside the box.
  const float first = smaller(0, places[0]), last = larger(1, places.back());
  const double from = (first - 0.5) * length, to = (last - 0.5) * length;
  const Point c = area.centre();
  cairo_pattern_t* pattern =
      cairo_pattern_create_linear(c.x + x * from, c.y + y * from, c.x + x * to, c.y + y * to);
  for (int i = 0; i < places.size(); i++)
    add_stop(pattern, gradient.stops, i, (places[i] - first) / (last - first));
  cairo_set_source(painter.cairo, pattern);
  cairo_pattern_destroy(pattern);
  painter.trace(shape);
  cairo_fill(painter.cairo);
}

}  // namespace morph::ui
