#include "host/report.h"

#include "layout/layout.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

// Walk visits what is displayed, in document order.
struct Walk {
  virtual void element(Element&, int /*depth*/) {}
  virtual void run(Element&, Str) {}
  bool descends = true;

  void visit(Element& at, int depth) {
    if (at.style->display == kNone) return;
    if (descends || depth == 0) element(at, depth);
    if (at.field) run(at, (Buffer() << '[' << at.field->shown("*") << ']').str());
    Buffer text;
    for (Node* child : at.children) {
      if (!child->element()) {
        text << static_cast<Text*>(child)->text;
        continue;
      }
      end_run(at, text);
      if (descends) visit(*child->element(), depth + 1);
    }
    end_run(at, text);
  }

  void end_run(Element& at, Buffer& text) {
    Buffer collapsed;
    Str rest = text.str();
    for (Str word = rest.next_word(); !word.empty(); word = rest.next_word()) {
      collapsed << (collapsed.str().empty() ? "" : " ") << word;
    }
    if (!collapsed.str().empty()) run(at, collapsed.str());
    text = {};
  }
};

// Runs lists text runs as JSON strings.
struct Runs final : Walk {
  Buffer& out;
  Str before, between;

  Runs(Buffer& to, Str first, Str later) : out(to), before(first), between(later) {}
  void run(Element& element, Str text) override {
    if (element.style->text.visibility != kVisible) return;
    (out << before).quote(text);
    before = between;
  }
};

Element* find_id(Element& element, Str id) {
  if (element.id == id) return &element;
  for (Node* child : element.children) {
    if (Element* found = child->element() ? find_id(*child->element(), id) : nullptr) return found;
  }
  return nullptr;
}

}  // namespace

Element* element_with_id(Str id) { return id.empty() ? nullptr : find_id(*document.html, id); }

Element* element_with_text(Str text) {
  struct Search final : Walk {
    Str wanted;
    Element* found = nullptr;
    void run(Element& element, Str text) override {
      if (!found && text == wanted && element.style->text.visibility == kVisible) found = &element;
    }
  } search;
  search.wanted = text;
  search.visit(*document.html, 0);
  return search.found;
}

Rect window_rect(const Element& element) {
  for (const Element* at = &element; at; at = at->parent) {
    if (at->style->display == kNone) return {};
  }
  if (!element.is_inline) return to_window(element).map(element.rect());
  // Under a rotation, the bounds of the fragments are less than those of their bounds.
  const Matrix lines = to_window(element).moved(Point{} - element.origin);
  if (lines.only_moves()) return to_window(element).map(element.rect());
  Rect bounds;
  for (const Fragment& part : element.container->fragments) {
    if (part.element == &element && !part.word) bounds = bounds.unite(lines.map(part.rect));
  }
  return bounds;
}

void write_rect(Buffer& out, const Element& element) {
  const Rect rect = window_rect(element);
  const float numbers[] = {rect.left, rect.top, rect.width(), rect.height()};
  for (int i = 0; i < 4; i++) {
    out << (i ? " " : "") << static_cast<int>(floor(clamp(numbers[i], -2e9f, 2e9f) + 0.5));
  }
}

void write_visible_texts(Buffer& out) {
  out << '[';
  Runs(out, "", ",").visit(*document.html, 0);
  out << "]\n";
}

void write_boxes(Buffer& to) {
  struct Boxes final : Walk {
    Buffer* out;
    void element(Element& element, int depth) override {
      if (depth == 0) return;  // html is implied
      for (int i = 1; i < depth; i++) *out << "  ";
      *out << element.plan->tag << (element.id.empty() ? "" : "#") << element.id << ' ';
      write_rect(*out, element);
      Runs own(*out, " ", " ");
      own.descends = false;
      own.visit(element, 0);
      *out << '\n';
    }
  } boxes;
  boxes.out = &to;
  boxes.visit(*document.html, 0);
}

}  // namespace morph::ui
