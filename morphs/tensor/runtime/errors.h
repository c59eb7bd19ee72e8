// The errors of tensor operations, and the rules for shapes that give them.
#pragma once

#include <string>

#include "morph/tensor/tensor.h"

namespace morph::tensor {

// Problem is an error that has not been raised yet, so that a fused kernel can give it a line.
struct Problem {
  static Problem null();
  static Problem index(int64_t index, int64_t length);
  static Problem slice(int64_t low, int64_t high, int64_t length);
  static Problem rank(int rank);
  static Problem axis(int64_t axis, int rank);
  static Problem invalid_shape(const int64_t* sizes, int64_t rank);
  static Problem broadcast(const Shape& left, const Shape& right);
  static Problem multiply(const Shape& left, const Shape& right);
  static Problem reshape(const Shape& from, const int64_t* sizes, int64_t rank);
  static Problem tensor(const std::string& message);

  const char* class_name;
  std::string message;
};

// Site is the file and line that an error comes from.
using Site = int64_t;
constexpr Site kCaller = -1;  // those of the instruction that called the runtime

[[noreturn]] void raise(const Problem& problem, Site site = kCaller);

// spell writes sizes as "[2, 3]".
std::string spell(const int64_t* sizes, int64_t rank);
inline std::string spell(const Shape& shape) { return spell(shape.sizes, shape.rank); }

// Each of these raises, or returns a valid shape.
Shape valid_shape(const int64_t* sizes, int64_t rank, Site site = kCaller);
Shape broadcast_shape(const Shape& left, const Shape& right, Site site = kCaller);
Shape product_shape(const Shape& left, const Shape& right, Site site = kCaller);

// valid_axis counts a negative axis from the end.
int valid_axis(const Shape& shape, int64_t axis);

// batch_of returns the axes before those of a matrix.
inline Shape batch_of(Shape shape) {
  shape.rank = shape.rank > 2 ? shape.rank - 2 : 0;
  return shape;
}

}  // namespace morph::tensor
