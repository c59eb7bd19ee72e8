// The nodes of a window. There are three trees over them:
//  - members, as views mount them, with a Group for each component, conditional and list;
//  - children, which is that with the groups dissolved, and is what selectors and events see;
//  - flow, which drops what is not displayed and adds anonymous boxes, and is what is laid out.
#pragma once

#include "tree/plan.h"

namespace morph::ui {

struct Box;
struct Element;
struct Field;
struct Motion;
struct Picture;
struct Spread;
struct View;
struct Word;

struct Node {
  enum Kind : uint8_t { kGroup, kTextNode, kElementNode, kAnonymous } kind = kGroup;
  Node* owner = nullptr;  // what it is a member of

  Box* box();
  Element* element();
};

struct Text : Node {
  Str text;
};

struct Group : Node {
  Vec<Node*> members;
};

// Strut is a set of vertical margins that collapse into one.
struct Strut {
  float most = 0, least = 0;

  Strut with(float margin) const { return {larger(most, margin), smaller(least, margin)}; }
  Strut with(Strut s) const { return with(s.most).with(s.least); }
  float sum() const { return most + least; }
};

// Space is what a parent gives a box to be laid out in. Sizes are those of its border box.
struct Space {
  float width = kUnknown;
  float height = kUnknown;  // unknown if the content decides, between the next two
  float min_height = 0, max_height = kInfinity;
  float padding_base = 0;   // what its percentage paddings are of
  int32_t definite = true;  // a known height is one that percentages can refer to

  // Percentage heights pass through an anonymous block, to its parent's.
  float outer_height = kUnknown;

  bool operator==(const Space& s) const { return std::memcmp(this, &s, sizeof s) == 0; }
  float height_for(float content) const {
    return known_or(height, clamp(content, min_height, max_height));
  }
};

// Widths are the min-content and max-content widths.
struct Widths {
  float least = kUnknown, most = kUnknown;
};

// Heights are those of a content box, as far as its style tells. Widths may depend on them.
struct Heights {
  float given = kUnknown, most = kInfinity;
};

// Fragment is a piece of one line: some glyphs, or the part of an inline element on that line.
struct Fragment {
  Element* element;
  const Word* word;  // null for the part of an element
  Rect rect;
  int first_glyph, end_glyph;
  bool opens, closes;  // the element starts here; it ends here
  bool around_block = false;

  // ink bounds what it paints. Glyphs may reach out of their line.
  Rect ink() const;
};

// Box is an element or an anonymous box, with its layout.
struct Box : Group {
  // These come first because the passes over a long list read only them.
  bool dirty = true;       // its layout is out of date, and so are those of the boxes above it
  bool regroup = true;     // its flow is too
  bool unsettled = true;   // it has been laid out since `ink` and `reach` were found
  bool escapes = false;    // something in it has a containing block outside it
  bool is_inline = false;  // it is split over the lines of its container
  bool has_lines = false;  // its flow is inline content
  bool collapses_through = false;
  bool needs_height = false;          // its layout depends on whether its height is given
  bool width_follows_height = false;  // it is or holds an image, or a column that wraps
  bool lends_overflow = false;        // it is html or body, and its overflow is the window's
  const Style* style = nullptr;
  Box* container = nullptr;  // what `origin` is relative to; null for the window
  Point origin, size;        // of its border box
  Rect ink;                  // all that it and its contents paint, relative to `origin`
  Rect reach;                // it and its overflow, for its container's scrolling
  Edges margin;
  Strut top_strut, bottom_strut;  // the margins of its children that collapse with its own
  float first_baseline = kUnknown, last_baseline = kUnknown;
  Point placed_in = {kUnknown, kUnknown};  // the block that a block parent last laid it out in

  Box* up = nullptr;  // whose flow it is in
  Vec<Node*> flow;
  Vec<Fragment> fragments;
  Edges chrome;  // border and padding
  Point scroll;
  Rect extent;  // the bounds of what it can scroll to

  // Where an out-of-flow box would have been, in `static_in`, and which part of it goes there.
  Box* static_in = nullptr;
  Point static_at, static_share;

  // The height that its parent will stretch or flex it to, if that is known before its width is.
  float stretched_to = kUnknown;
  Widths widths;
  Heights widths_for;
  Space laid_in, measured_in;
  float measured_height = 0, content_height = 0;

  Rect rect() const { return Rect::at({}, size); }
  void forget_layout() {
    laid_in = {};
    placed_in = {kUnknown, kUnknown};
  }
  bool clips() const { return style->clips() && !is_inline && !lends_overflow; }
  bool scrolls() const { return clips() && can_scroll(style->overflow[kX]); }
};

struct Element : Box {
  enum Widget : uint8_t { kPlain, kButton, kField, kImage, kBreak } widget = kPlain;
  bool gone = false;      // it has been unmounted
  bool reshaped = false;  // `children` is out of date
  bool stale = false;     // its style is
  bool stale_below = false;
  bool has_tab_index = false, skips_tab = false;
  int states = 0;
  int index = 0, sibling_count = 0;  // among its parent's elements

  Template* plan = nullptr;
  View* view = nullptr;
  Spread* spread = nullptr;
  Element *parent = nullptr, *previous = nullptr;
  Vec<Node*> children;

  Str id, class_list;
  Name tag_name = 0, id_name = 0;
  Vec<Name> classes;
  // Computed inline styles: a list for each binding.
  Vec<Vec<Declaration>> computed_style;
  const Style* base = nullptr;  // `style` without transitions and animations

  Motion* motion = nullptr;
  Field* field = nullptr;
  const Picture* picture = nullptr;
};

// Field is the state of an input. Offsets are in bytes.
struct Field {
  struct Contents {
    Str value;
    int caret = 0, anchor = 0;
  } now;
  Vec<Contents> undo, redo;
  // Keystrokes in a row are undone together, but erasing starts a step of its own.
  enum Edit : uint8_t { kSingle, kTyping, kErasing } last_edit = kSingle;
  bool password = false, bound = false;
  int max_length = -1;
  Str placeholder, bound_value;
  const Style* placeholder_style = nullptr;
  float scroll = 0;

  // shown gives the value as it is displayed, with a mask for each character of a password.
  Str shown(Str mask) const;
};

inline Box* Node::box() { return kind >= kElementNode ? static_cast<Box*>(this) : nullptr; }
inline Element* Node::element() {
  return kind == kElementNode ? static_cast<Element*>(this) : nullptr;
}
inline Element::Widget widget_of(Box& box) {
  return box.element() ? box.element()->widget : Element::kPlain;
}

// Each change below notes what it leaves out of date.

Element* make_element(Template& plan);
Text* make_text(Str text);
void set_text(Text& node, Str text);
// set_attribute takes null for an attribute that is absent.
void set_attribute(Element& element, Str name, const Str* value);
void set_state(Element& element, int state, bool on);
void set_members(Group& group, Vec<Node*> members);
// retire marks the elements of a subtree as unmounted.
void retire(Node& node);

void invalidate_style(Element& element, bool below);
void invalidate_layout(Box& box, bool regroup);

// update_children brings `children` up to date everywhere.
void update_children();

}  // namespace morph::ui
