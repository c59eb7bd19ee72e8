#include "text/unicode.h"

#include <hb.h>
#include <locale.h>
#include <wctype.h>

namespace morph::ui {
namespace {

bool is_ideograph(uint32_t c) {
  return (c >= 0x3040 && c < 0xA000) || (c >= 0xAC00 && c < 0xD7A4) ||
         (c >= 0x20000 && c < 0x40000);
}

}  // namespace

bool breaks_between(uint32_t earlier, uint32_t last, uint32_t next) {
  if (next < 0x80 && !is_letter(next) && !is_digit(next) && next != '(') return false;
  if (next == '(' && last > ' ' && last < 0x80 && std::strchr(",.:;!%)", last)) return true;
  if (last == '-') return !is_digit(next) || is_letter(earlier) || is_digit(earlier);
  if (last == '?' || last == 0x2013 || last == 0x2014 || next == 0x2014 || last == 0x200B)
    return true;
  const bool closes = (next >= 0x3001 && next <= 0x3002) || (next >= 0xFF01 && next <= 0xFF1F);
  return !closes && (is_ideograph(next) || is_ideograph(last) || last == 0x3001 || last == 0x3002);
}

Str transformed(Str word, Keyword transform, bool starts_word) {
  if (transform == kNone) return word;
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (!unicode) fail("text-transform needs the C.UTF-8 locale");
  Buffer out;
  for (int at = 0; at < word.size;) {
    const uint32_t c = word.decode(at);
    const bool upper = transform == kUppercase || (transform == kCapitalize && starts_word);
    if (upper && c == U'ß') {
      out << "SS";
    } else {
      out.encode(upper                     ? towupper_l(c, unicode)
                 : transform == kLowercase ? towlower_l(c, unicode)
                                           : c);
    }
    starts_word = !iswalnum_l(c, unicode) && c != '\'' && c != U'’' && c != '_';
  }
  return out.str();
}

bool joins_previous(uint32_t code) {
  if (code < 0x300) return false;
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
  const bool skin_tone = code >= 0x1F3FB && code <= 0x1F3FF;
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || code == 0x200D || skin_tone;
}

int character_end(Str text, int at) {
  const auto is_flag_half = [](uint32_t c) { return c >= 0x1F1E6 && c <= 0x1F1FF; };
  if (at == text.size) return at;
  uint32_t last = text.decode(at);
  for (int next = at, count = 1; at < text.size; at = next, count++) {
    const uint32_t c = text.decode(next);
    if (!joins_previous(c) && last != 0x200D &&
        !(count == 1 && is_flag_half(last) && is_flag_half(c)))
      break;
    last = c;
  }
  return at;
}

int character_start(Str text, int at) {
  int start = 0;
  for (int next; (next = character_end(text, start)) < at;) start = next;
  return start;
}

}  // namespace morph::ui
