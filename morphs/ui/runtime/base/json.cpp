#include "base/json.h"

#include <cstdlib>

namespace morph::ui {
namespace {

const Json kMissing;

class Reader {
 public:
  explicit Reader(Str text) : text_(text) {}

  Json whole() {
    const Json all = value();
    return peek() == 0 && at_ == text_.size && !failed_ ? all : Json();
  }

 private:
  char peek() {
    while (at_ < text_.size && is_space(text_[at_])) at_++;
    return at_ < text_.size ? text_[at_] : 0;
  }

  bool accept(Str token) {
    if (peek() != token[0] || !text_.from(at_).starts_with(token)) return false;
    at_ += token.size;
    return true;
  }

  void expect(Str token) { failed_ = failed_ || !accept(token); }

  Json value() {
    if (accept("[")) return sequence(Json::list(), "]");
    if (accept("{")) return sequence(Json::record(), "}");
    if (peek() == '"') return Json::of(string());
    if (accept("true")) return Json::of(1);
    if (accept("false")) return Json::of(0.0f);
    if (accept("null")) return {};
    char digits[40] = "";
    for (int n = 0; n < 39 && at_ < text_.size && std::strchr("+-.0123456789eE", text_[at_]);) {
      digits[n++] = text_[at_++];
    }
    failed_ = failed_ || !digits[0];
    return Json::of(std::strtof(digits, nullptr));
  }

  Json sequence(Json all, Str closer) {
    while (!failed_ && !accept(closer)) {
      if (!all.items.empty()) expect(",");
      Str key;
      if (all.kind == Json::kRecord) {
        key = string();
        expect(":");
      }
      all.add(value(), key);
    }
    return all;
  }

  Str string() {
    expect("\"");
    Buffer decoded;
    for (int start = at_; !failed_ && at_ < text_.size;) {
      const Str plain = text_.slice(start, at_);
      if (const char c = text_[at_++]; c == '"') {
        return decoded.str().empty() ? plain : (decoded << plain).str();
      } else if (c == '\\' && at_ < text_.size) {
        (decoded << plain).encode(escape());
        start = at_;
      }
    }
    failed_ = true;
    return {};
  }

  uint32_t escape() {
    constexpr char kLetters[] = "\"\\/bfnrt", kMeanings[] = "\"\\/\b\f\n\r\t";
    const char letter = text_[at_++];
    if (const char* found = std::strchr(kLetters, letter)) return kMeanings[found - kLetters];
    failed_ = failed_ || letter != 'u';
    const uint32_t unit = hex(at_);
    at_ += failed_ ? 0 : 4;
    if (unit >> 10 != 0x36 || !text_.from(at_).starts_with("\\u")) return unit;
    const uint32_t low = hex(at_ + 2);
    if (low >> 10 != 0x37) return unit;
    at_ += 6;
    return 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF));
  }

  uint32_t hex(int at) {
    char digits[5] = "";
    if (at + 4 <= text_.size) std::memcpy(digits, text_.data + at, 4);
    failed_ = failed_ || std::strspn(digits, "0123456789abcdefABCDEF") != 4;
    return failed_ ? 0 : std::strtoul(digits, nullptr, 16);
  }

  Str text_;
  int at_ = 0;
  bool failed_ = false;
};

}  // namespace

Json& Json::add(Json item, Str name) {
  item.key = name;
  items.push(item);
  return *this;
}

const Json& Json::operator[](Str name) const {
  for (const Json& item : items) {
    if (item.key == name) return item;
  }
  return kMissing;
}

const Json& Json::at(int index) const { return index < items.size() ? items[index] : kMissing; }

Json parse_json(Str text) { return Reader(text).whole(); }

}  // namespace morph::ui
