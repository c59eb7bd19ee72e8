#include "base/geometry.h"

namespace morph::ui {

Matrix Matrix::moved(Point by) const {
  Matrix result = *this;
  for (int row = 0; row < 9; row += 3) result.m[row + 2] += m[row] * by.x + m[row + 1] * by.y;
  return result;
}

Matrix Matrix::operator*(const Matrix& first) const {
  Matrix product;
  for (int i = 0; i < 9; i++) {
    const double* row = &m[i / 3 * 3];
    const double* column = &first.m[i % 3];
    product.m[i] = row[0] * column[0] + row[1] * column[3] + row[2] * column[6];
  }
  return product;
}

Matrix Matrix::inverse() const {
  const auto at = [this](int row, int column) { return m[row % 3 * 3 + column % 3]; };
  Matrix result;
  for (int i = 0; i < 9; i++) {
    const int r = i % 3, c = i / 3;
    result.m[i] = at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
  }
  const double determinant = m[0] * result.m[0] + m[1] * result.m[3] + m[2] * result.m[6];
  for (double& n : result.m) n = fabs(determinant) > 1e-12 ? n / determinant : kUnknown;
  return result;
}

Point Matrix::map(Point p) const {
  // A point behind the viewer goes far out of sight, on the side that it was on.
  const double w = fmax(m[6] * p.x + m[7] * p.y + m[8], 1e-5);
  const auto row = [&](int i) {
    const double n = (m[i] * p.x + m[i + 1] * p.y + m[i + 2]) / w;
    return static_cast<float>(n > 1e9 ? 1e9 : n < -1e9 ? -1e9 : n);
  };
  return {row(0), row(3)};
}

Rect Matrix::map(const Rect& r) const {
  Rect bounds = Rect::nothing();
  for (int i = 0; i < 4; i++) bounds = bounds.join(Rect::at(map(r.corner(i)), {}));
  return bounds;
}

}  // namespace morph::ui
