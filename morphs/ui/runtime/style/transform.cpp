#include "style/transform.h"

#include <initializer_list>

#include "style/property.h"

namespace morph::ui {
namespace {

constexpr double kRadians = kPi / 180;

// Matrix4 is stored column by column, as matrix3d() lists it.
struct Matrix4 {
  double m[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

  Matrix4 operator*(const Matrix4& first) const {
    Matrix4 product;
    for (int i = 0; i < 16; i++) {
      product.m[i] = 0;
      for (int k = 0; k < 4; k++) product.m[i] += m[k * 4 + i % 4] * first.m[i / 4 * 4 + k];
    }
    return product;
  }

  bool flat() const {
    for (const int i : {2, 3, 6, 7, 8, 9, 11, 14}) {
      if (m[i] != 0) return false;
    }
    return m[10] == 1 && m[15] == 1;
  }
};

Matrix4 translation(double x, double y, double z) {
  return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}};
}

Matrix4 rotation(double x, double y, double z, double degrees) {
  const double size = sqrt(x * x + y * y + z * z);
  if (size == 0) return {};
  x /= size, y /= size, z /= size;
  // Quarter turns are exact.
  const auto exact = [&](double n) { return fmod(degrees, 90) == 0 ? round(n) : n; };
  const double s = exact(sin(degrees * kRadians)), c = exact(cos(degrees * kRadians)), t = 1 - c;
  const auto diagonal = [&](double n) { return 1 - t * (1 - n * n); };
  return {{diagonal(x), t * x * y + s * z, t * x * z - s * y, 0,  //
           t * x * y - s * z, diagonal(y), t * y * z + s * x, 0,  //
           t * x * z + s * y, t * y * z - s * x, diagonal(z), 0,  //
           0, 0, 0, 1}};
}

Matrix4 matrix_of(const Operation& op, Point size) {
  const float* a = op.args;
  Matrix4 result;
  switch (op.kind) {
    case Operation::kTranslate:
      return translation(a[0] + op.percent.x * size.x / 100, a[1] + op.percent.y * size.y / 100,
                         a[2]);
    case Operation::kRotate:
      return rotation(a[0], a[1], a[2], a[3]);
    case Operation::kScale:
      for (int i = 0; i < 3; i++) result.m[5 * i] = a[i];
      break;
    case Operation::kSkew:
      result.m[4] = tan(a[0] * kRadians);
      result.m[1] = tan(a[1] * kRadians);
      break;
    case Operation::kPerspective:
      result.m[11] = -a[0];
      break;
    case Operation::kMatrix:
      for (int i = 0; i < 16; i++) result.m[i] = a[i];
      break;
  }
  return result;
}

Matrix4 product(const Vec<Operation>& list, int from, Point size) {
  Matrix4 all;
  for (int i = from; i < list.size(); i++) all = all * matrix_of(list[i], size);
  return all;
}

// neutral returns the operation of the same kind that does nothing.
Operation neutral(const Operation& like) {
  Operation op = {like.kind, {}, {}};
  for (int i = 0; i < 3; i++) {
    if (op.kind == Operation::kScale) op.args[i] = 1;
    if (op.kind == Operation::kRotate) op.args[i] = like.args[i];
  }
  for (int i = 0; i < 16 && op.kind == Operation::kMatrix; i += 5) op.args[i] = 1;
  return op;
}

double lerp(double from, double to, double t) { return from + (to - from) * t; }

// Parts is a matrix as perspective, translation, rotation, shear and scale, which is how CSS
// interpolates two transforms that are not alike.
struct Parts {
  double perspective[3], translate[3], scale[3], shear[3];
  double turn[4];  // a unit quaternion
};

bool decompose(Matrix4 matrix, Parts& parts) {
  if (matrix.m[15] == 0) return false;
  double axes[3][3];
  for (int i = 0; i < 3; i++) {
    parts.translate[i] = matrix.m[12 + i] / matrix.m[15];
    parts.perspective[i] = matrix.m[4 * i + 3] / matrix.m[15];
    for (int k = 0; k < 3; k++) axes[i][k] = matrix.m[4 * i + k] / matrix.m[15];
  }
  const auto dot = [](const double* a, const double* b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  };
  for (int i = 0; i < 3; i++) {  // Gram-Schmidt
    for (int j = 0; j < i; j++) {
      const double along = parts.shear[i + j - 1] = dot(axes[i], axes[j]);
      for (int k = 0; k < 3; k++) axes[i][k] -= along * axes[j][k];
    }
    parts.scale[i] = sqrt(dot(axes[i], axes[i]));
    if (parts.scale[i] == 0) return false;
    for (double& n : axes[i]) n /= parts.scale[i];
    for (int j = 0; j < i; j++) parts.shear[i + j - 1] /= parts.scale[i];
  }
  double across[3];
  for (int k = 0; k < 3; k++) {
    across[k] =
        axes[1][(k + 1) % 3] * axes[2][(k + 2) % 3] - axes[1][(k + 2) % 3] * axes[2][(k + 1) % 3];
  }
  if (dot(axes[0], across) < 0) {  // a mirror image: turn over the axis that points back most
    const int i = axes[0][0] < axes[1][1] ? 0 : 1;
    parts.scale[i] = -parts.scale[i];
    parts.shear[0] = -parts.shear[0];
    parts.shear[1 + i] = -parts.shear[1 + i];
    for (double& n : axes[i]) n = -n;
  }
  const double trace = axes[0][0] + axes[1][1] + axes[2][2];
  parts.turn[3] = sqrt(fmax(0, 1 + trace)) / 2;
  for (int i = 0; i < 3; i++) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    parts.turn[i] =
        sqrt(fmax(0, 1 + 2 * axes[i][i] - trace)) / 2 * (axes[j][k] < axes[k][j] ? -1 : 1);
  }
  return true;
}

Matrix4 blend_matrices(const Matrix4& from, const Matrix4& to, double t) {
  Parts a, b;
  if (!decompose(from, a) || !decompose(to, b)) return t < 0.5 ? from : to;
  double cosine = 0, turn[4];
  for (int i = 0; i < 4; i++) cosine += a.turn[i] * b.turn[i];
  const double angle = acos(fmin(fabs(cosine), 1));
  for (int i = 0; i < 4; i++) {
    const double end = cosine < 0 ? -b.turn[i] : b.turn[i];
    turn[i] =
        angle < 1e-6 ? end : (a.turn[i] * sin((1 - t) * angle) + end * sin(t * angle)) / sin(angle);
  }
  const auto at = [t](const double* x, const double* y, int i) { return lerp(x[i], y[i], t); };
  Matrix4 stretch;
  for (int i = 0; i < 3; i++) {
    stretch.m[5 * i] = at(a.scale, b.scale, i);
    for (int j = 0; j < i; j++)
      stretch.m[4 * i + j] = at(a.shear, b.shear, i + j - 1) * stretch.m[5 * i];
  }
  Matrix4 result =
      rotation(turn[0], turn[1], turn[2], 2 * acos(fmax(-1, fmin(turn[3], 1))) / kRadians) *
      stretch;
  for (int i = 0; i < 3; i++) {
    result.m[12 + i] = at(a.translate, b.translate, i);
    result.m[4 * i + 3] = at(a.perspective, b.perspective, i);
  }
  return result;
}

Operation as_operation(const Matrix4& matrix) {
  Operation op = {Operation::kMatrix, {}, {}};
  for (int i = 0; i < 16; i++) op.args[i] = static_cast<float>(matrix.m[i]);
  return op;
}

Operation blend(const Operation& a, const Operation& b, float t) {
  const bool two_axes =
      a.kind == Operation::kRotate && std::memcmp(a.args, b.args, 3 * sizeof(float));
  if (a.kind == Operation::kMatrix || two_axes) {
    return as_operation(blend_matrices(matrix_of(a, {}), matrix_of(b, {}), t));
  }
  Operation op = a;
  for (int i = 0; i < 4; i++) op.args[i] = lerp(a.args[i], b.args[i], t);
  for (const Axis axis : kAxes) op.percent[axis] = lerp(a.percent[axis], b.percent[axis], t);
  return op;
}

}  // namespace

Vec<Operation> read_transform(const Json& value, const Style& s) {
  Vec<Operation> list;
  if (value.is("utilities")) {
    const Length* by = s.utility_translate;
    list.push({Operation::kTranslate, {by[kX].px, by[kY].px}, {by[kX].percent, by[kY].percent}});
    list.push({Operation::kRotate, {0, 0, 1, s.utility_rotate}, {}});
    list.push({Operation::kSkew, {s.utility_skew[kX], 0}, {}});
    list.push({Operation::kSkew, {0, s.utility_skew[kY]}, {}});
    list.push({Operation::kScale, {s.utility_scale[kX], s.utility_scale[kY], 1}, {}});
  }
  for (const Json& item : value) {
    constexpr const char* kNames[] = {"translate", "scale", "rotate", "skew", "perspective"};
    int kind = 0;
    while (kind < Operation::kMatrix && !item["op"].is(kNames[kind])) kind++;
    const Json& args = item["args"];
    Operation& op = list.push(
        {static_cast<Operation::Kind>(kind), {}, {args.at(0)["%"].number, args.at(1)["%"].number}});
    for (int i = 0; i < args.items.size(); i++) op.args[i] = length_of(args.at(i), s).px;
    // A perspective is kept as its reciprocal, which is what interpolates.
    if (kind == Operation::kPerspective) op.args[0] = 1 / larger(op.args[0], 1);
  }
  return list;
}

Matrix flat_transform(const Style& style, Point size) {
  const Length* origin = style.transform_origin.axis;
  const double x = origin[0].of(size.x), y = origin[1].of(size.y), z = origin[2].px;
  const Matrix4 all =
      translation(x, y, z) * product(style.transform, 0, size) * translation(-x, -y, -z);
  const double* m = all.m;
  return {{m[0], m[4], m[12], m[1], m[5], m[13], m[3], m[7], m[15]}};
}

void print_transform(Buffer& out, const Style& style, Point size) {
  const Matrix4 all = product(style.transform, 0, size);
  out << (all.flat() ? "matrix(" : "matrix3d(");
  for (int i = 0; i < 16; i++) {
    if (!all.flat() || (i % 4 < 2 && i / 4 != 2)) out << (i ? ", " : "") << all.m[i];
  }
  out << ')';
}

Vec<Operation> blend_transforms(Vec<Operation> from, Vec<Operation> to, float t, Point size) {
  Vec<Operation> list;
  for (int i = 0; i < from.size() || i < to.size(); i++) {
    const Operation a = i < from.size() ? from[i] : neutral(to[i]);
    const Operation b = i < to.size() ? to[i] : neutral(from[i]);
    if (a.kind != b.kind) {
      list.push(as_operation(blend_matrices(product(from, i, size), product(to, i, size), t)));
      break;
    }
    list.push(blend(a, b, t));
  }
  return list;
}

}  // namespace morph::ui
