// The geometry of an input's text, which editing and painting share.
#pragma once

#include "text/word.h"
#include "tree/node.h"

namespace morph::ui {

// Ruler turns offsets in an input's value into distances along its text, and back.
class Ruler {
 public:
  Ruler(const Field& field, const Style& style)
      : word(*shape(field.shown(kMask), style)), field_(field), style_(style) {}

  float x_of(int offset) const {
    int shown = field_.password ? 0 : offset;
    for (int at = 0; field_.password && at < offset; field_.now.value.decode(at))
      shown += kMask.size;
    // In text that runs from the right, what comes later lies to the left.
    const bool backwards = word.right_to_left && word.glyphs[0].cluster > 0;
    float x = 0;
    for (const Glyph& glyph : word.glyphs) {
      if ((glyph.cluster < shown) != backwards) x += advance_of(glyph, style_);
    }
    return x;
  }

  int offset_at(float x) const {
    int cluster = word.text.size;
    for (const Glyph& glyph : word.glyphs) {
      const float advance = advance_of(glyph, style_);
      if (x < advance / 2) {
        cluster = glyph.cluster;
        break;
      }
      x -= advance;
    }
    int offset = field_.password ? 0 : cluster;
    for (int n = 0; field_.password && n < cluster; n += kMask.size)
      field_.now.value.decode(offset);
    return offset;
  }

  // start gives where the text starts in the content box, once it is aligned or scrolled.
  float start(float room) const {
    float width = 0;
    for (const Glyph& glyph : word.glyphs) width += advance_of(glyph, style_);
    if (width > room) return -smaller(field_.scroll, width - room + 1);
    return (room - width) * style_.align_share();
  }

  const Word& word;

 private:
  static constexpr Str kMask = "•";

  const Field& field_;
  const Style& style_;
};

}  // namespace morph::ui
