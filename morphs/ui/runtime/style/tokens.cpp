#include <cstdlib>

#include "style/parse.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

constexpr int kMaxDepth = 32;

class Tokenizer {
 public:
  explicit Tokenizer(Str text) : text_(text.c_str()) {}

  // read goes up to the parenthesis that closes this depth.
  void read(Tokens& to, int depth) {
    while (*text_) {
      if (is_space(*text_)) {
        text_++;
      } else if (*text_ == ')' && depth > 0) {
        text_++;
        return;
      } else {
        add(to, token(depth));
      }
    }
  }

 private:
  // The compiler has already expanded the variables that refer to others.
  static void add(Tokens& to, const Token& token) {
    if (token.kind != Token::kFunction || token.text != "var" || token.args.empty())
      return void(to.push(token));
    const Json& value = document.plan->json["variables"][token.args[0].text];
    if (!value.null()) return Tokenizer(value.text).read(to, 0);
    if (token.args.size() < 2) to.push(token);
    for (int i = 2; i < token.args.size(); i++) to.push(token.args[i]);
  }

  Str name() {
    Buffer word;
    const bool keeps_case = text_[0] == '-' && text_[1] == '-';
    for (; is_letter(*text_) || is_digit(*text_) || *text_ == '-' || *text_ == '_' || *text_ & 0x80;
         text_++) {
      word << static_cast<char>(is_letter(*text_) && !keeps_case ? *text_ | 32 : *text_);
    }
    return word.str();
  }

  Token token(int depth) {
    const char* start = text_;
    const char* digits = start + (*start == '-' || *start == '+');
    if (is_digit(digits[*digits == '.'])) {
      char* end = nullptr;
      const double number = fmax(-2e9, fmin(std::strtod(start, &end), 2e9));
      text_ = end + (*end == '%');
      return {Token::kNumber, *end == '%' ? "%" : name(), number, {}};
    }
    if (*start == '#') return text_++, Token{Token::kHash, name(), 0, {}};
    if (*start == '"' || *start == '\'') {
      const char* end = std::strchr(start + 1, *start);
      text_ = end ? end + 1 : start + std::strlen(start);
      return {
          Token::kString, {start + 1, static_cast<int>((end ? end : text_) - start - 1)}, 0, {}};
    }
    Token token = {Token::kName, name(), 0, {}};
    if (*text_ == '(' && depth < kMaxDepth) {
      text_++;
      token.kind = Token::kFunction;
      read(token.args, depth + 1);
    } else if (token.text.empty()) {
      token = {Token::kMark, {text_++, 1}, 0, {}};
    } else {
      token.written = {start, static_cast<int>(text_ - start)};
    }
    return token;
  }

  const char* text_;
};

}  // namespace

Tokens tokenize(Str text) {
  Tokens tokens;
  Tokenizer(text).read(tokens, 0);
  return tokens;
}

Tokens slice(const Tokens& tokens, int from, int to) {
  Tokens part;
  for (int i = from; i < to; i++) part.push(tokens[i]);
  return part;
}

Vec<Tokens> split_at_commas(const Tokens& tokens) {
  Vec<Tokens> parts;
  parts.push({});
  for (const Token& token : tokens)
    token.is(",") ? void(parts.push({})) : void(parts.back().push(token));
  return parts;
}

}  // namespace morph::ui
