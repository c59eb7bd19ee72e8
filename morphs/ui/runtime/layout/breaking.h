// Breaking pieces into lines.
#pragma once

#include "layout/pieces.h"

namespace morph::ui {

// A line may be this much wider than its room: the unit that browsers lay out in.
constexpr float kSlack = 1.0f / 64;

inline float round_up(float width) { return ceilf(width * 64 - 0.01f) / 64; }

// width_at is a piece's width where the line has come to x. Tab stops are eight spaces apart.
float width_at(const Piece& piece, float x);

struct Line {
  int end;
  float width;  // without the spaces at its end
  bool last;    // of a paragraph
};

// next_line takes as many pieces as fit, and at least up to the first place where it can break.
// A run of blocks is a line of its own.
Line next_line(const Vec<Piece>& pieces, int start, float room);

}  // namespace morph::ui
