// The tree that the plan is read into. Parsed style values keep this form until they are applied.
#pragma once

#include "base/text.h"

namespace morph::ui {

struct Json {
  enum Kind { kNull, kNumber, kString, kList, kRecord };

  Kind kind = kNull;
  float number = 0;  // true is 1, and false 0
  Str text;
  Str key;  // in a record
  Vec<Json> items;

  static Json of(float number) { return {kNumber, number, {}, {}, {}}; }
  static Json of(Str text) { return {kString, 0, text, {}, {}}; }
  static Json list() { return {kList, 0, {}, {}, {}}; }
  static Json record() { return {kRecord, 0, {}, {}, {}}; }
  Json& add(Json item, Str name = {});

  // What is not there is null.
  const Json& operator[](Str name) const;
  const Json& at(int index) const;

  bool null() const { return kind == kNull; }
  bool is(Str word) const { return kind == kString && text == word; }
  int integer() const { return static_cast<int>(number); }
  const Json* begin() const { return items.begin(); }
  const Json* end() const { return items.end(); }
};

// parse_json returns null for text that is not one JSON value. Strings may refer to the text.
Json parse_json(Str text);

}  // namespace morph::ui
