// Transforms: their 4x4 matrices, and how they interpolate.
#pragma once

#include "style/style.h"

namespace morph::ui {

Vec<Operation> read_transform(const Json& value, const Style& style);

// flat_transform gives the transform of a box of some size, about its origin and flattened.
Matrix flat_transform(const Style& style, Point size);

// print_transform writes matrix(...) or matrix3d(...).
void print_transform(Buffer& out, const Style& style, Point size);

Vec<Operation> blend_transforms(Vec<Operation> from, Vec<Operation> to, float t, Point size);

}  // namespace morph::ui
