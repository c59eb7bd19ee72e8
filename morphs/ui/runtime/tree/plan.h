// The plan, as the compiler serialised it: views, and styles with their guards.
#pragma once

#include "base/json.h"
#include "style/property.h"

namespace morph::ui {

// The states that a guard can ask for, in the order of the compiler's css.States.
enum State {
  kHover = 1,
  kActive = 2,
  kFocus = 4,
  kDisabled = 8,
  kFocusWithin = 16,
  kFocusVisible = 32,
  kEnabled = 64,
  kRoot = 128,
};

// A Name is the number of a tag, id or class that some guard mentions. Any other is 0.
using Name = int;

// Guard is one compound of what the compiler left of a selector, with the chain before it.
struct Guard {
  Name tag;
  Vec<Name> ids, classes;
  int states;
  struct Position {
    int step, offset;
    bool from_end;
  };
  Vec<Position> positions;
  Vec<const Guard*> none_of;
  char combinator;
  const Guard* before;
};

struct Rule {
  const Guard* guard;  // null if it always holds
  bool important, placeholder;
  Vec<Declaration> declarations;
};

enum EventType {
  kClick,
  kDoubleClick,
  kMouseDown,
  kMouseUp,
  kMouseEnter,
  kMouseLeave,
  kKeyDown,
  kKeyUp,
  kInput,
  kChange,
  kFocusIn,
  kBlur,
  kEventTypes,
};
extern const char* const kEventNames[kEventTypes];

// A slot is the index of one of the closures that the program gives with a view.
struct Binding {
  Str name;
  int slot;
};

// Template is a node of a view.
struct Template {
  enum Kind { kElement, kText, kExpression, kConditional, kList, kComponent, kFragment } kind;
  const Json* json;
  Vec<Template*> children;
  Vec<Binding> bindings, handlers;

  // For an element:
  Str tag;
  Vec<const Rule*> rules;  // weakest first
  Vec<Declaration> inline_style;
  // Its latest styles, each with a hash of all that it was computed from.
  struct Shared {
    uint64_t inputs;
    const Style *parent, *style;
  } shared[4];
  int next_shared;

  // slot returns that of the binding with a name, or -1.
  int slot(Str name) const;
};

struct Plan {
  Json json;
  Template *html, *body;  // the second is for an app that has no body of its own
  Vec<Template*> views;   // by id

  // What guards look at beyond their subject, which tells how far a change can reach.
  Vec<const Guard*> contexts;  // the compounds that are tested on another element
  bool positional, sideways;   // some guard tests a position; some guard tests a sibling

  struct Interned {
    Str text;
    Name name;
  };
  HashSet<const Interned> names;
  Name name_of(Str text) const;
};

// load_plan reads a plan. It keeps the text.
const Plan* load_plan(Str text);

}  // namespace morph::ui
