// Points, rectangles and the plane's projective maps, in CSS pixels.
#pragma once

#include <math.h>

namespace morph::ui {

enum Axis { kX, kY };
enum Side { kTop, kRight, kBottom, kLeft };

constexpr Axis kAxes[] = {kX, kY};
constexpr Side kSides[] = {kTop, kRight, kBottom, kLeft};

inline Axis other(Axis axis) { return axis == kX ? kY : kX; }
inline Side start_of(Axis axis) { return axis == kX ? kLeft : kTop; }
inline Side end_of(Axis axis) { return axis == kX ? kRight : kBottom; }

// kUnknown is a size that is auto or indefinite. Arithmetic keeps it so.
constexpr float kUnknown = __builtin_nanf("");
constexpr float kInfinity = __builtin_inff();
constexpr double kPi = 3.14159265358979323846;

inline bool known(float size) { return size == size; }
inline float known_or(float size, float otherwise) { return known(size) ? size : otherwise; }
inline float larger(float a, float b) { return a > b ? a : b; }
inline float smaller(float a, float b) { return a < b ? a : b; }
// As in CSS, the lower bound wins over the upper.
inline float clamp(float n, float low, float high) { return larger(low, smaller(high, n)); }

// snap cuts a length to the 64ths of a pixel, and the range, that browsers lay out in.
inline float snap(float length) { return truncf(clamp(length, -33554428, 33554428) * 64) / 64; }

struct Point {
  float x = 0, y = 0;

  float& operator[](Axis axis) { return axis == kX ? x : y; }
  float operator[](Axis axis) const { return axis == kX ? x : y; }
  Point operator+(Point p) const { return {x + p.x, y + p.y}; }
  Point operator-(Point p) const { return {x - p.x, y - p.y}; }
  bool operator==(Point p) const { return x == p.x && y == p.y; }
};

struct Edges {
  float side[4] = {};

  float& operator[](Side s) { return side[s]; }
  float operator[](Side s) const { return side[s]; }
  float along(Axis axis) const { return side[start_of(axis)] + side[end_of(axis)]; }
  Point origin() const { return {side[kLeft], side[kTop]}; }
};

struct Rect {
  float left = 0, top = 0, right = 0, bottom = 0;

  static Rect at(Point origin, Point size) {
    return {origin.x, origin.y, origin.x + size.x, origin.y + size.y};
  }
  // nothing is what `join` starts from.
  static Rect nothing() { return {kInfinity, kInfinity, -kInfinity, -kInfinity}; }

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  Point origin() const { return {left, top}; }
  Point end() const { return {right, bottom}; }
  Point size() const { return {width(), height()}; }
  // corner counts clockwise from the top left.
  Point corner(int i) const { return {i % 3 ? right : left, i < 2 ? top : bottom}; }
  Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool empty() const { return !(left < right && top < bottom); }
  bool contains(Point p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }
  Rect moved(Point by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
  Rect grown(float by) const { return {left - by, top - by, right + by, bottom + by}; }
  Rect inside(const Edges& e) const {
    return {left + e[kLeft], top + e[kTop], right - e[kRight], bottom - e[kBottom]};
  }
  Rect join(const Rect& r) const {
    return {smaller(left, r.left), smaller(top, r.top), larger(right, r.right),
            larger(bottom, r.bottom)};
  }
  // unite is join, but ignores a rectangle that is empty: this one, if both are.
  Rect unite(const Rect& r) const { return empty() ? r : r.empty() ? *this : join(r); }
  Rect meet(const Rect& r) const {
    return {larger(left, r.left), larger(top, r.top), smaller(right, r.right),
            smaller(bottom, r.bottom)};
  }
  Rect whole_pixels() const { return {floorf(left), floorf(top), ceilf(right), ceilf(bottom)}; }
};

// Matrix is what a 3D transform comes to once it is flattened. Rows give x, y and w.
struct Matrix {
  double m[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

  bool affine() const { return m[6] == 0 && m[7] == 0 && m[8] == 1; }
  bool only_moves() const { return affine() && m[0] == 1 && m[1] == 0 && m[3] == 0 && m[4] == 1; }
  // moved applies a translation before this matrix.
  Matrix moved(Point by) const;
  Matrix operator*(const Matrix& first) const;
  // inverse maps every point to kUnknown if there is none.
  Matrix inverse() const;
  Point map(Point p) const;
  // map gives the bounds of a rectangle's image.
  Rect map(const Rect& r) const;
};

}  // namespace morph::ui
