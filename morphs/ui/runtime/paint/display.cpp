#include "paint/display.h"

#include "layout/layout.h"
#include "layout/scroll.h"
#include "optional.h"
#include "tree/document.h"

namespace morph::ui {

// Shown is a box of which something may be in sight.
struct Shown {
  Box* box;
  const Shown* up;
  const Place *place, *content;  // of its border box; of what it contains, scrolled and clipped
  Vec<Shown*> children;
};

namespace {

bool is_positioned(const Box& box) { return box.style->position != kStatic; }

bool has_z_index(const Box& box) {
  return !box.style->z_index.is_auto() && (is_positioned(box) || box.up->style->is_flex());
}

bool is_stacking_context(const Box& box) {
  return has_z_index(box) || box.style->position == kFixed || box.style->opacity < 1 ||
         is_transformed(box);
}

float z_of(const Shown* shown) {
  return has_z_index(*shown->box) ? shown->box->style->z_index.px : 0;
}

// A layer is painted by its stacking context, and not with its parent.
bool is_layer(const Box& box) { return is_positioned(box) || is_stacking_context(box); }

Place* place_with(const Place& outer, const Matrix& matrix) {
  return make<Place>(matrix, outer.clip, outer.visible,
                     mix_bytes(outer.clip ? outer.clip->hash : 0, matrix), Shape{});
}

const Place* content_place(const Box& box, const Place& own) {
  if (!box.clips()) return &own;
  // The viewport needs no clip but the window's edges.
  return place_with(box.up ? features.clip_content(box, own) : own,
                    own.matrix.moved(Point{} - box.scroll));
}

class Lister {
 public:
  Vec<Item> list() {
    window_ = make<Place>(Matrix(), nullptr, Rect::at({}, document.size), uint64_t{0}, Shape{});
    Shown* root = survey(*document.viewport, nullptr, *window_);
    paint_layer(*root, true);
    return items_;
  }

 private:
  Shown* survey(Box& box, const Shown* up, const Place& outer) {
    Shown* shown = make<Shown>(&box, up, place_with(outer, outer.matrix * transform_of(box)),
                               nullptr, Vec<Shown*>());
    shown->content = content_place(box, *shown->place);
    const Place& content = *shown->content;
    const bool plain = content.matrix.only_moves();
    const Rect in_sight = content.visible.moved(Point{} - content.matrix.map(Point{}));
    for (Node* node : box.flow) {
      Box* child = node->box();
      if (!child) continue;
      if (plain && child->container == &box && !child->escapes && !child->is_inline &&
          in_sight.meet(child->ink.moved(child->origin)).empty() && !is_transformed(*child)) {
        continue;
      }
      const Shown* frame = shown;
      while (frame && frame->box != child->container) frame = frame->up;
      shown->children.push(survey(*child, shown, frame ? *frame->content : *window_));
    }
    return shown;
  }

  void add(Item::Kind kind, Box& box, const Place& place, Rect rect, Rect ink, uint64_t extra,
           const Fragment& fragment = {}) {
    const Rect bounds = place.visible.meet(place.matrix.map(ink).grown(1).whole_pixels());
    const bool bracket = kind == Item::kBeginOpacity || kind == Item::kEndOpacity;
    if (!bracket && (bounds.empty() || box.style->text.visibility != kVisible)) return;
    Element* element = box.element() ? box.element() : document.html;
    const uint64_t hash = mix_bytes(
        mix(mix(mix(place.hash, kind), extra), reinterpret_cast<uintptr_t>(box.style)), rect);
    items_.push({kind, element, box.style, &place, rect, fragment, bounds, hash});
  }

  void add_box(Box& box, const Place& place, Rect rect, const Fragment& fragment) {
    add(Item::kBox, box, place, rect, with_shadows(rect, *box.style),
        2 * fragment.opens + fragment.closes, fragment);
  }

  void paint_own(const Shown& shown) {
    Box& box = *shown.box;
    if (box.element() && !box.is_inline)
      add_box(box, *shown.place, box.rect(), {nullptr, nullptr, {}, 0, 0, true, true});
  }

  static void find_layers(const Shown& shown, Vec<const Shown*>& layers) {
    for (const Shown* child : shown.children) {
      if (is_layer(*child->box)) layers.push(child);
      if (!is_stacking_context(*child->box)) find_layers(*child, layers);
    }
  }

  void paint_layer(const Shown& shown, bool stacks) {
    Box& box = *shown.box;
    if (box.style->opacity < 1) bracket(Item::kBeginOpacity, shown);
    Vec<const Shown*> layers;
    if (stacks) find_layers(shown, layers);
    if (features.sort_layers) features.sort_layers(layers);
    // html's own box lies under every layer.
    const bool is_root = !shown.up;
    paint_own(is_root && !shown.children.empty() ? *shown.children[0] : shown);
    int next = 0;
    for (; next < layers.size() && z_of(layers[next]) < 0; next++) paint_layer(*layers[next], true);
    paint_backgrounds(shown);
    paint_foreground(shown);
    for (; next < layers.size(); next++)
      paint_layer(*layers[next], is_stacking_context(*layers[next]->box));
    if (is_root) paint_scrollbars(shown);
    if (box.style->opacity < 1) bracket(Item::kEndOpacity, shown);
  }

  void bracket(Item::Kind kind, const Shown& shown) {
    Box& box = *shown.box;
    if (box.escapes || box.is_inline) return add(kind, box, *window_, {}, window_->visible, 0);
    add(kind, box, *shown.place, box.ink, box.ink, 0);
  }

  // Flex items and atomic inlines are painted whole, in their turn.
  static bool is_atomic(const Shown& shown) {
    return !shown.box->is_inline && (shown.up->box->has_lines || shown.up->box->style->is_flex());
  }

  void paint_backgrounds(const Shown& shown) {
    for (const Shown* child : shown.children) {
      if (is_layer(*child->box) || is_atomic(*child) || child->box->is_inline) continue;
      if (child->box != document.html) paint_own(*child);
      paint_backgrounds(*child);
    }
  }

  void paint_foreground(const Shown& shown) {
    Box& box = *shown.box;
    if (!box.is_inline || is_layer(box)) paint_fragments(shown);
    if (Element* element = box.element(); element && (element->picture || element->field)) {
      add(Item::kContent, box, *shown.place, box.rect().inside(box.chrome), box.rect(),
          content_hash(*element));
    }
    for (const Shown* child : shown.children) {
      if (is_layer(*child->box)) continue;
      is_atomic(*child) ? paint_layer(*child, false) : paint_foreground(*child);
    }
    if (shown.up) paint_scrollbars(shown);
    if (const Style& style = *box.style; style.outline_width > 0) {
      add(Item::kOutline, box, *shown.place, box.rect(), with_outline(box.rect(), style), 0);
    }
  }

  static uint64_t content_hash(const Element& element) {
    if (!element.field) return reinterpret_cast<uintptr_t>(element.picture);
    const Field& field = *element.field;
    const uint64_t text = mix(field.now.value.hash(), field.placeholder.hash());
    const uint64_t look = mix(reinterpret_cast<uintptr_t>(field.placeholder_style),
                              2 * (element.states & kFocus) + field.password);
    return mix(mix(mix(text, look), field.now.caret), field.now.anchor);
  }

  // paint_fragments paints the lines of a box, or the part of them that an inline layer has.
  void paint_fragments(const Shown& shown) {
    const Shown* root = &shown;
    while (root->box->is_inline) root = root->up;
    for (const Fragment& fragment : root->box->fragments) {
      const Box* painter = fragment.element;
      while (painter->is_inline && !is_layer(*painter)) painter = painter->up;
      if ((painter->is_inline ? painter : root->box) != shown.box) continue;
      Element& element = *fragment.element;
      if (!fragment.word) {
        if (!fragment.around_block) add_box(element, *root->content, fragment.rect, fragment);
        continue;
      }
      const uint64_t glyphs =
          mix(mix(reinterpret_cast<uintptr_t>(fragment.word), fragment.first_glyph),
              fragment.end_glyph);
      add(Item::kGlyphs, element, *root->content, fragment.rect, fragment.ink(), glyphs, fragment);
    }
  }

  void paint_scrollbars(const Shown& shown) {
    Box& box = *shown.box;
    for (const Axis axis : kAxes) {
      const Scrollbar bar = scrollbar_of(box, axis);
      if (!bar.track.empty())
        add(Item::kScrollbar, box, *shown.place, bar.track, bar.track, mix_bytes(0, bar.thumb),
            {nullptr, nullptr, bar.thumb, 0, 0, false, false});
    }
  }

  const Place* window_ = nullptr;
  Vec<Item> items_;
};

}  // namespace

void sort_layers(Vec<const Shown*>& layers) {
  layers.sort([](const Shown* a, const Shown* b) { return z_of(a) < z_of(b); });
}

const Vec<Item>& display_list() {
  static Vec<Item> items;
  if (document.changed) items = Lister().list();
  document.changed = false;
  return items;
}

Element* element_at(Point point) {
  if (!Rect::at({}, document.size).contains(point)) return nullptr;
  const Vec<Item>& items = display_list();
  for (int i = items.size() - 1; i >= 0; i--) {
    const Item& item = items[i];
    if (item.kind > Item::kGlyphs || !item.bounds.contains(point) ||
        item.style->text.pointer_events == kNone)
      continue;
    const Shape shape =
        item.kind == Item::kBox ? shape_of(*item.style, item.rect) : Shape{item.rect, {}};
    if (!shape.contains(item.place->matrix.inverse().map(point))) continue;
    if (!item.place->clip || features.is_unclipped(*item.place, point)) return item.element;
  }
  return document.html;
}

}  // namespace morph::ui
