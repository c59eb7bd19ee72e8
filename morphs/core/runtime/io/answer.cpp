#include "morph/internal/answer.h"

#include <strings.h>

#include <charconv>

extern "C" double morph_text_parse(const char* text, int64_t size, int8_t as_float);

namespace morph::internal {
namespace {

// Each `skip` drops something from the start of the text, and reports whether it was there.

bool skip_one_of(std::string_view& text, std::string_view choices) {
  const bool found = !text.empty() && choices.find(text.front()) != choices.npos;
  text.remove_prefix(found);
  return found;
}

bool skip_digits(std::string_view& text) {
  const size_t before = text.size();
  while (skip_one_of(text, "0123456789")) continue;
  return text.size() < before;
}

bool skip_integer(std::string_view& text) {
  skip_one_of(text, "+-");
  return skip_digits(text);
}

bool is_decimal(std::string_view text) {
  if (!skip_integer(text)) return false;
  if (skip_one_of(text, ".") && !skip_digits(text)) return false;
  if (skip_one_of(text, "eE") && !skip_integer(text)) return false;
  return text.empty();
}

std::string_view next_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(word.size());
  skip_one_of(words, " ");
  return word;
}

// find_word returns the position of the first of the words that is `text` in any letter case.
std::optional<int32_t> find_word(std::string_view text, std::string_view words) {
  for (int32_t position = 0; !words.empty(); position++) {
    const std::string_view word = next_word(words);
    if (word.size() == text.size() && strncasecmp(word.data(), text.data(), word.size()) == 0) {
      return position;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  while (skip_one_of(text, kBlanks)) continue;
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::optional<int64_t> parse_int(std::string_view text) {
  if (std::string_view rest = text; !skip_integer(rest) || !rest.empty()) return std::nullopt;
  skip_one_of(text, "+");
  int64_t value;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  return value;
}

std::optional<float> parse_float(std::string_view text) {
  if (!is_decimal(text)) return std::nullopt;
  return static_cast<float>(morph_text_parse(text.data(), text.size(), true));
}

std::optional<double> parse_double(std::string_view text) {
  if (!is_decimal(text)) return std::nullopt;
  return morph_text_parse(text.data(), text.size(), false);
}

std::optional<bool> parse_bool(std::string_view text) {
  if (find_word(text, "true t yes y on 1")) return true;
  if (find_word(text, "false f no n off 0")) return false;
  return std::nullopt;
}

std::optional<int32_t> parse_enum(std::string_view text, std::string_view members) {
  const std::optional<int64_t> wanted = parse_int(text);
  if (!wanted) return find_word(text, members);
  for (int32_t position = 0; !next_word(members).empty(); position++) {
    if (position == *wanted) return position;
  }
  return std::nullopt;
}

}  // namespace morph::internal
