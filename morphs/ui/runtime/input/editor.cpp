#include "input/editor.h"

#include "input/ruler.h"
#include "layout/layout.h"
#include "text/unicode.h"

namespace morph::ui {
namespace {

constexpr int kUndoDepth = 100;

Str copied;

bool in_word(char c) { return c & 0x80 || is_letter(c) || is_digit(c) || c == '_'; }

int word_start(Str text, int at) {
  while (at > 0 && !in_word(text[at - 1])) at--;
  while (at > 0 && in_word(text[at - 1])) at--;
  return at;
}

int word_end(Str text, int at) {
  while (at < text.size && !in_word(text[at])) at++;
  while (at < text.size && in_word(text[at])) at++;
  return at;
}

int utf16_length(Str text) {
  int units = 0;
  for (int at = 0; at < text.size;) units += text.decode(at) > 0xFFFF ? 2 : 1;
  return units;
}

class Editor {
 public:
  explicit Editor(Field& field) : field_(field), now_(field.now), text_(now_.value) {}

  void press(Element& input, const Event& event) {
    const Rect content = input.rect().inside(input.chrome);
    const Ruler ruler(field_, *input.style);
    const float x = to_window(input).inverse().map(event.at).x - content.left;
    const int at = ruler.offset_at(x - ruler.start(content.width()));
    move(at, event.modifiers.shift);
    if (event.type != kDoubleClick) return;
    now_.anchor = word_start(text_, character_end(text_, at));
    now_.caret = word_end(text_, now_.anchor);
  }

  bool key(Str key, Modifiers modifiers) {
    const bool words = modifiers.control, extend = modifiers.shift, selected = from() < to();
    const auto left = [&] {
      return words ? word_start(text_, now_.caret) : character_start(text_, now_.caret);
    };
    const auto right = [&] {
      return words ? word_end(text_, now_.caret) : character_end(text_, now_.caret);
    };
    if (key == "ArrowLeft") return move(selected && !extend && !words ? from() : left(), extend);
    if (key == "ArrowRight") return move(selected && !extend && !words ? to() : right(), extend);
    if (key == "Home" || key == "ArrowUp") return move(0, extend);
    if (key == "End" || key == "ArrowDown") return move(text_.size, extend);
    if (key == "Backspace") return replace(selected ? from() : left(), to(), {}, Field::kErasing);
    if (key == "Delete") return replace(from(), selected ? to() : right(), {}, Field::kErasing);
    if (modifiers.control && !modifiers.alt) return key.size == 1 && shortcut(key[0] | 32, extend);
    int end = 0;
    if (key.empty() || key.decode(end) < ' ' || end < key.size ||
        modifiers.alt != modifiers.control)
      return false;
    return replace(from(), to(), key, Field::kTyping);
  }

 private:
  int from() const { return now_.caret < now_.anchor ? now_.caret : now_.anchor; }
  int to() const { return now_.caret + now_.anchor - from(); }

  bool move(int to, bool extend) {
    now_.caret = to;
    if (!extend) now_.anchor = to;
    field_.last_edit = Field::kSingle;
    return false;
  }

  bool shortcut(char letter, bool shift) {
    if (letter == 'a') return now_.anchor = 0, move(text_.size, true);
    if (letter == 'v') return replace(from(), to(), clipboard.get(), Field::kSingle);
    if (letter == 'y' || (letter == 'z' && shift)) return step(field_.redo, field_.undo);
    if (letter == 'z') return step(field_.undo, field_.redo);
    if ((letter != 'c' && letter != 'x') || from() == to() || field_.password) return false;
    clipboard.set(text_.slice(from(), to()));
    return letter == 'x' && replace(from(), to(), {}, Field::kSingle);
  }

  bool step(Vec<Field::Contents>& source, Vec<Field::Contents>& sink) {
    if (source.empty()) return false;
    sink.push(now_);
    now_ = source.pop();
    field_.last_edit = Field::kSingle;
    return true;
  }

  bool replace(int start, int end, Str addition, Field::Edit edit) {
    int room = INT32_MAX;
    if (field_.max_length >= 0)
      room = field_.max_length - utf16_length(text_) + utf16_length(text_.slice(start, end));
    Buffer value;
    value << text_.slice(0, start);
    for (int at = 0; at < addition.size;) {
      const uint32_t c = addition.decode(at);
      if (c == '\r') continue;
      if ((room -= c > 0xFFFF ? 2 : 1) < 0) break;
      value.encode(c == '\n' ? ' ' : c);
    }
    const int caret = value.str().size;
    if (caret == start && start == end) return false;
    const bool continues =
        field_.last_edit != Field::kSingle && (edit == field_.last_edit || edit == Field::kTyping);
    if (!continues) field_.undo.push(now_);
    if (field_.undo.size() > kUndoDepth) {
      field_.undo.remove_if(
          [&](const Field::Contents& old) { return &old == field_.undo.begin(); });
    }
    field_.redo = {};
    field_.last_edit = edit;
    now_ = {(value << text_.from(end)).str(), caret, caret};
    return true;
  }

  Field& field_;
  Field::Contents& now_;
  const Str text_;
};

}  // namespace

Clipboard clipboard = {[] { return copied; }, [](Str text) { copied = text; }};

bool edit(Element& input, const Event& event) {
  Editor editor(*input.field);
  if (event.type == kKeyDown) return editor.key(event.key, event.modifiers);
  editor.press(input, event);
  return false;
}

}  // namespace morph::ui
