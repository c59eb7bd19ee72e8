// Plane geometry. It is in doubles, so that what is far from the origin does not jitter.
#pragma once

#include <cmath>

namespace morph::graphics {

struct Point {
  double x, y;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  double dot(Point other) const { return x * other.x + y * other.y; }
  double length() const { return std::hypot(x, y); }
  Point turned_left() const { return {-y, x}; }
};

inline Point direction(double angle) { return {std::cos(angle), std::sin(angle)}; }

// Affine says where the two unit vectors and the origin go.
struct Affine {
  Point x{1, 0}, y{0, 1}, origin{0, 0};

  Point linear(Point p) const { return x * p.x + y * p.y; }
  Point operator()(Point p) const { return origin + linear(p); }
  Affine after(const Affine& first) const {
    return {linear(first.x), linear(first.y), (*this)(first.origin)};
  }
};

}  // namespace morph::graphics
