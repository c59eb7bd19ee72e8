// The errors of tensor operations, and the rules for shapes that give them.
#include "errors.h"

#include "morph/runtime.h"

namespace morph::tensor {
namespace {

constexpr int64_t kMaxElements = int64_t{1} << 40;

using std::to_string;

bool is_valid(const int64_t* sizes, int64_t rank) {
  if (rank > kMaxRank) return false;
  bool empty = false, too_large = false;
  int64_t count = 1;
  for (int axis = 0; axis < rank; axis++) {
    if (sizes[axis] < 0) return false;
    empty |= sizes[axis] == 0;
    too_large |= __builtin_mul_overflow(count, sizes[axis], &count) || count > kMaxElements;
  }
  return empty || !too_large;
}

bool broadcast(const Shape& left, const Shape& right, Shape& result) {
  result.rank = left.rank > right.rank ? left.rank : right.rank;
  for (int n = 0; n < result.rank; n++) {
    const int64_t a = left.from_end(n), b = right.from_end(n);
    if (a != b && a != 1 && b != 1) return false;
    result.sizes[result.rank - 1 - n] = a == 1 ? b : a;
  }
  return true;
}

}  // namespace

Problem Problem::null() { return {"NullError", "null reference"}; }

Problem Problem::index(int64_t index, int64_t length) {
  return {"IndexError",
          "index " + to_string(index) + " out of range for length " + to_string(length)};
}

Problem Problem::slice(int64_t low, int64_t high, int64_t length) {
  return {"IndexError", "slice " + to_string(low) + ".." + to_string(high) +
                            " out of range for length " + to_string(length)};
}

Problem Problem::rank(int rank) {
  return tensor("rank " + to_string(rank) + " does not fit this operation");
}

Problem Problem::axis(int64_t axis, int rank) {
  return tensor("axis " + to_string(axis) + " out of range for rank " + to_string(rank));
}

Problem Problem::invalid_shape(const int64_t* sizes, int64_t rank) {
  return tensor("invalid shape " + spell(sizes, rank));
}

Problem Problem::broadcast(const Shape& left, const Shape& right) {
  return tensor("cannot broadcast " + spell(left) + " with " + spell(right));
}

Problem Problem::multiply(const Shape& left, const Shape& right) {
  return tensor("cannot multiply " + spell(left) + " by " + spell(right));
}

Problem Problem::reshape(const Shape& from, const int64_t* sizes, int64_t rank) {
  return tensor("cannot reshape " + spell(from) + " to " + spell(sizes, rank));
}

Problem Problem::tensor(const std::string& message) {
  return {"TensorError", "tensor: " + message};
}

void raise(const Problem& problem, Site site) {
  if (site == kCaller) morph::raise(problem.class_name, problem.message.c_str());
  raise_at(site, problem.class_name, problem.message.c_str());
}

std::string spell(const int64_t* sizes, int64_t rank) {
  std::string text = "[";
  for (int64_t axis = 0; axis < rank; axis++) text += (axis ? ", " : "") + to_string(sizes[axis]);
  return text + "]";
}

Shape valid_shape(const int64_t* sizes, int64_t rank, Site site) {
  if (!is_valid(sizes, rank)) raise(Problem::invalid_shape(sizes, rank), site);
  Shape shape;
  for (int axis = 0; axis < rank; axis++) shape.append(sizes[axis]);
  return shape;
}

Shape broadcast_shape(const Shape& left, const Shape& right, Site site) {
  Shape result;
  if (!broadcast(left, right, result)) raise(Problem::broadcast(left, right), site);
  return valid_shape(result.sizes, result.rank, site);
}

Shape product_shape(const Shape& left, const Shape& right, Site site) {
  Shape result;
  if (left.rank == 0 || right.rank == 0 || left.from_end(0) != right.from_end(right.rank > 1) ||
      !broadcast(batch_of(left), batch_of(right), result)) {
    raise(Problem::multiply(left, right), site);
  }
  if (left.rank > 1) result.append(left.from_end(1));
  if (right.rank > 1) result.append(right.from_end(0));
  return valid_shape(result.sizes, result.rank, site);
}

int valid_axis(const Shape& shape, int64_t axis) {
  if (axis < -shape.rank || axis >= shape.rank) raise(Problem::axis(axis, shape.rank));
  return static_cast<int>(axis < 0 ? axis + shape.rank : axis);
}

}  // namespace morph::tensor
