// The table of longhands: where each is stored, and how its value is read.
#pragma once

#include "style/style.h"

namespace morph::ui {

struct Property {
  enum Type : uint8_t {
    kKeyword,
    kNumber,
    kLength,
    kPixels,
    kColor,
    kFontSize,
    kFontWeight,
    kLineHeight,
    kInteger,
    kGradient,
    kShadows,
    kTransform,
    kRadius,
    kOrigin,
    kList,
  };
  enum Flag {
    kPaintOnly = 1,  // a change moves nothing
    kSigned = 2,
    kCurrentColor = 4,  // is its initial value
  };

  // It has no pointer, each of which would cost the program a relocation.
  char name[27];
  Type type;
  uint8_t flags, size;
  uint16_t offset;

  bool inherited() const { return offset < static_cast<int>(sizeof(Inherited)); }
  template <class T>
  T& in(Style& style) const {
    return *reinterpret_cast<T*>(reinterpret_cast<char*>(&style) + offset);
  }
  template <class T>
  const T& in(const Style& style) const {
    return in<T>(const_cast<Style&>(style));
  }
  void copy(Style& to, const Style& from) const {
    std::memcpy(&in<char>(to), &in<char>(from), size);
  }
  bool same(const Style& a, const Style& b) const;
  // initial_item is the text of a list's initial value.
  Str initial_item() const;
};

// A property comes after those that its value can depend on.
constexpr int kPropertyCount = 103;
extern const Property kProperties[kPropertyCount];

// find_property returns null for a name that is no longhand.
const Property* find_property(Str name);

struct Declaration {
  const Property* property;
  const Json* value;
};

// declarations_of reads a record of longhands.
Vec<Declaration> declarations_of(const Json& record);

// set_property computes a parsed value into a style.
void set_property(const Property& property, const Json& value, Style& style, const Style& parent);

// finish_style derives what depends on several properties, once they are all set.
void finish_style(Style& style, const Style& parent);

float pixels_of(const Json& length, const Style& style);
Length length_of(const Json& value, const Style& style);
const Gradient* read_gradient(const Json& value, const Style& style);
Vec<Shadow> read_shadows(const Json& value, const Style& style);

}  // namespace morph::ui
