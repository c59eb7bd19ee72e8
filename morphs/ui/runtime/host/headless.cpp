// Headless mode: a script stands in for the user, and a counter for the clock.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "host/host.h"
#include "host/report.h"
#include "host/script.h"
#include "input/events.h"
#include "logic/logic.h"
#include "paint/canvas.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

void print(const Buffer& text) { std::fwrite(text.str().data, 1, text.str().size, stdout); }

// Action is one line of a script, read from left to right.
class Action {
 public:
  Action(Str line, Canvas& canvas, Script& script)
      : rest_(line), canvas_(canvas), script_(script) {}

  // perform returns what is wrong with the action, or nothing.
  Str perform() {
    const Str verb = rest_.next_word();
    Buffer out;
    if (!act(verb)) {
      ask(verb, out);
    } else if (ready()) {
      serve_guests();
      canvas_.repaint();
      write_visible_texts(out);
    }
    if (ready()) print(out);
    return problem_;
  }

 private:
  bool act(Str verb) {
    if (verb == "hover" || verb == "down" || verb == "up" || verb == "click" ||
        verb == "dblclick") {
      const Point at = window_rect(target()).centre();
      if (ready()) point(verb, at);
    } else if (verb == "wheel") {
      const Point at = window_rect(target()).centre();
      const float by = number(-1e9, 1e9);
      if (ready()) move_pointer(at), turn_wheel({0, by});
    } else if (verb == "type") {
      const Str text = string();
      if (ready()) type(text);
    } else if (verb == "key") {
      const Str name = rest_.next_word();
      if (ready()) key(name);
    } else if (verb == "resize") {
      const Point size = {floorf(number(1, 16384)), floorf(number(1, 16384))};
      if (ready()) resize_document(size), settle();
    } else if (verb == "wait") {
      const double until = document.now + number(0, 1e12);
      if (ready()) wait(until);
    } else if (verb == "await") {
      await();
    } else {
      return false;
    }
    return true;
  }

  void ask(Str verb, Buffer& out) {
    if (verb == "box") {
      write_rect(out, target());
      out << '\n';
    } else if (verb == "style") {
      Element& element = target();
      if (!write_style(out, element, rest_.next_word())) complain("there is no such longhand");
      out << '\n';
    } else if (verb == "boxes") {
      write_boxes(out);
    } else if (verb == "screenshot") {
      skip_spaces();
      if (!canvas_.save(rest_.c_str())) complain("cannot write the file");
      rest_ = {};
    } else {
      complain("there is no such action");
    }
  }

  static void point(Str verb, Point at) {
    move_pointer(at);
    for (int count = 1; count <= (verb == "dblclick" ? 2 : 1) && verb != "hover"; count++) {
      if (verb != "up") press_pointer({}, count);
      if (verb != "down") release_pointer({}, count);
    }
  }

  static void stroke(Str key, Modifiers modifiers) {
    press_key(key, modifiers);
    release_key(key, modifiers);
  }

  static void type(Str text) {
    for (int at = 0; at < text.size;) {
      const uint32_t code = text.decode(at);
      stroke(code == '\n' ? "Enter" : code == '\t' ? "Tab" : Buffer().encode(code).str(), {});
    }
  }

  void key(Str name) {
    const auto cut = [&](Str prefix, bool& held) {
      if (!name.starts_with(prefix)) return false;
      name = name.from(prefix.size);
      return held = true;
    };
    Modifiers held;
    while (cut("Control+", held.control) || cut("Shift+", held.shift) || cut("Alt+", held.alt))
      continue;
    Str names =
        "Enter Tab Backspace Delete Escape Space Home End PageUp PageDown Insert ArrowLeft "
        "ArrowRight ArrowUp ArrowDown Shift Control Alt F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";
    int end = 0;
    bool known = !name.empty() && (name.decode(end), end == name.size);
    while (!known && !names.empty()) known = names.next_word() == name;
    known ? stroke(name == "Space" ? " " : name, held) : complain("there is no such key");
  }

  // await waits in real time for other threads to bring a target about. The clock stands still.
  void await() {
    constexpr int kPatienceSeconds = 30;
    const Str wanted = rest_;
    for (const std::time_t start = std::time(nullptr);; rest_ = wanted) {
      serve_guests();
      if (find_target() || !ready()) return;
      if (std::time(nullptr) - start > kPatienceSeconds)
        return complain("it has not appeared in 30 s");
      script_.sleep(1000);
    }
  }

  void wait(double until) {
    serve_guests();
    for (double due; (due = next_timer()) <= until; canvas_.repaint()) {
      tick(due);
      run_timer();
      settle();
      serve_guests();
    }
    tick(until);
    settle();
  }

  Element* find_target() {
    skip_spaces();
    return rest_.starts_with("#") ? element_with_id(rest_.next_word().from(1))
                                  : element_with_text(string());
  }

  Element& target() {
    Element* found = find_target();
    if (!found) complain("there is no such element");
    return found ? *found : *document.html;
  }

  Str string() {
    skip_spaces();
    int end = 1;
    while (end < rest_.size && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    const Json parsed = end < rest_.size ? parse_json(rest_.slice(0, end + 1)) : Json();
    parsed.kind == Json::kString ? void(rest_ = rest_.from(end + 1))
                                 : complain("expected a JSON string");
    return parsed.text;
  }

  double number(double least, double most) {
    const char* digits = rest_.next_word().c_str();
    char* end = nullptr;
    const double n = std::strtod(digits, &end);
    if (end != digits && !*end && n >= least && n <= most) return n;
    complain("a number is missing or out of range");
    return least;
  }

  void skip_spaces() {
    while (!rest_.empty() && is_space(rest_[0])) rest_ = rest_.from(1);
  }

  void complain(Str problem) {
    if (problem_.empty()) problem_ = problem;
  }

  // ready reports whether the whole line has been read, and is sound.
  bool ready() {
    if (!rest_.next_word().empty()) complain("there is more on the line than the action takes");
    return problem_.empty();
  }

  Str rest_, problem_;
  Canvas& canvas_;
  Script& script_;
};

Point size_in(const Json& config) {
  return {float(config["width"].number), float(config["height"].number)};
}

class Headless final : public Host {
 public:
  explicit Headless(const char* path) : script_(path) {}

  int run() override {
    if (!std::exchange(started_, true)) {
      settle();
      serve_guests();
      show();
      Buffer texts;
      write_visible_texts(texts);
      print(texts);
    }
    for (Str line; script_.next_line(line);) {
      if (line.empty() || line[0] == '#') continue;
      print(Buffer() << "> " << line << '\n');
      if (const Str problem = Action(line, canvas_, script_).perform(); !problem.empty()) {
        flush_output();
        std::fprintf(stderr, "error: line %d of the script: %s\n", script_.line(), problem.c_str());
        return kBadScript;
      }
    }
    return 0;
  }

  void show() override { canvas_.repaint(); }
  void configure(const Json& before) override {
    if (const Point size = size_in(document.plan->json["config"]); !(size == size_in(before)))
      resize_document(size);
  }
  void wake() override { script_.wake(); }

 private:
  Script script_;
  Canvas canvas_;
  bool started_ = false;
};

}  // namespace

Host& open_headless(const char* script) { return *make<Headless>(script); }

}  // namespace morph::ui
