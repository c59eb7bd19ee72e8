// Reads the value of one inline style that the program has computed. Everything else was parsed
// by the compiler, and this gives values in the same form.
#pragma once

#include "style/property.h"

namespace morph::ui {

// parse_declaration appends the longhands that a declaration sets. An invalid one sets none.
void parse_declaration(Str property, Str value, Vec<Declaration>& to);

// Token is a component value. Spaces are dropped.
struct Token {
  enum Kind { kName, kNumber, kHash, kString, kFunction, kMark } kind;
  Str text;  // a number's unit; a function's name, which is empty for a parenthesis
  double number;
  Vec<Token> args;
  Str written = {};  // a name, in the case that it had

  bool is(Str word) const { return (kind == kName || kind == kMark) && text == word; }
};
using Tokens = Vec<Token>;

// tokenize puts in the plan's custom properties for var().
Tokens tokenize(Str text);
Tokens slice(const Tokens& tokens, int from, int to);
Vec<Tokens> split_at_commas(const Tokens& tokens);

// parse_value returns null for what a longhand does not accept.
Json parse_value(const Property& property, const Tokens& tokens);

}  // namespace morph::ui
