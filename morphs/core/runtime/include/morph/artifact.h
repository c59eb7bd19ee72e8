// The descriptor of a named artifact, as an emitter's NamedArtifactDescriptor passes it.
#pragma once

#include <cstdint>

namespace morph {

// Datum is one node of a tree of constants in read-only memory.
struct Datum {
  enum Kind : int64_t { Integer, Real, Text, List, Record, Function };

  Kind kind;
  int64_t count;  // the bytes of a text, without its NUL; the items of a list or record
  union {
    int64_t integer;
    double real;
    const char* text;
    const Datum* items;
    void* code;
  };
  const char* name;  // the artifact's at the root, the field's in a record, else null
};

}  // namespace morph
