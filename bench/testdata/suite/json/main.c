// Printing and parsing JSON of integers, plain strings, arrays and objects: a tree of small values.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long below(long n) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % n;
}

// A piece of a longer string.
typedef struct {
  const char* bytes;
  long length;
} Text;

static Text text_of(const char* s) { return (Text){s, strlen(s)}; }

typedef enum { kNumber, kText, kList, kObject } Kind;

typedef struct Value {
  Kind kind;
  union {
    long number;
    Text text;
    struct {
      struct Value* items;  // in an object, keys and values take turns
      int count, room;
    };
  };
} Value;

static void add(Value* parent, Value item) {
  if (parent->count == parent->room) {
    parent->room = parent->room ? parent->room * 2 : 4;
    parent->items = realloc(parent->items, parent->room * sizeof(Value));
  }
  parent->items[parent->count++] = item;
}

static Value empty(Kind kind) { return (Value){kind, .items = NULL, .count = 0, .room = 0}; }

static void release(const Value* v) {
  if (v->kind != kList && v->kind != kObject) return;
  for (int i = 0; i < v->count; i++) release(&v->items[i]);
  free(v->items);
}

static long weigh(const Value* v) {
  if (v->kind == kNumber) return v->number;
  if (v->kind == kText) return v->text.length;
  long sum = 0;
  for (int i = 0; i < v->count; i++) sum += weigh(&v->items[i]);
  return sum;
}

typedef struct {
  char* bytes;
  long length, room;
} Buffer;

static void put(Buffer* out, Text text) {
  if (out->length + text.length > out->room) {
    out->room = (out->length + text.length) * 2;
    out->bytes = realloc(out->bytes, out->room);
  }
  memcpy(out->bytes + out->length, text.bytes, text.length);
  out->length += text.length;
}

static void put_number(Buffer* out, long n) {
  char digits[20], *end = digits + sizeof digits, *start = end;
  do *--start = '0' + n % 10;
  while (n /= 10);
  put(out, (Text){start, end - start});
}

static void put_value(Buffer* out, const Value* v) {
  if (v->kind == kNumber) {
    put_number(out, v->number);
  } else if (v->kind == kText) {
    put(out, text_of("\""));
    put(out, v->text);
    put(out, text_of("\""));
  } else {
    put(out, text_of(v->kind == kList ? "[" : "{"));
    for (int i = 0; i < v->count; i++) {
      if (i > 0) put(out, text_of(v->kind == kObject && i % 2 ? ": " : ", "));
      put_value(out, &v->items[i]);
    }
    put(out, text_of(v->kind == kList ? "]" : "}"));
  }
}

// Skips spaces, and then c if it comes next.
static bool take(const char** at, char c) {
  while (**at == ' ') ++*at;
  if (**at != c) return false;
  ++*at;
  return true;
}

static void expect(const char** at, char c) {
  if (!take(at, c)) abort();
}

static Value rest_of_text(const char** at) {
  const char* start = *at;
  while (**at != '"') ++*at;
  return (Value){kText, .text = {start, (*at)++ - start}};
}

static Value parse(const char** at) {
  if (take(at, '"')) return rest_of_text(at);
  if (take(at, '[')) {
    Value list = empty(kList);
    while (!take(at, ']')) {
      if (list.count > 0) expect(at, ',');
      add(&list, parse(at));
    }
    return list;
  }
  if (take(at, '{')) {
    Value object = empty(kObject);
    while (!take(at, '}')) {
      if (object.count > 0) expect(at, ',');
      expect(at, '"');
      add(&object, rest_of_text(at));
      expect(at, ':');
      add(&object, parse(at));
    }
    return object;
  }
  long n = 0;
  for (; **at >= '0' && **at <= '9'; ++*at) n = n * 10 + **at - '0';
  return (Value){kNumber, .number = n};
}

static Value any_word(void) {
  static const char* words[] = {
      "id", "name", "tags", "children", "created_at", "price", "a longer description", "url"};
  return (Value){kText, .text = text_of(words[below(8)])};
}

static Value invent(int depth) {
  long kind = below(2);
  if (depth == 0) return kind == 0 ? (Value){kNumber, .number = below(1000000)} : any_word();
  Value parent = empty(kind == 0 ? kList : kObject);
  for (long i = 2 + below(7); i > 0; i--) {
    if (parent.kind == kObject) add(&parent, any_word());
    add(&parent, invent(depth - 1));
  }
  return parent;
}

int main(void) {
  Value document = invent(6);
  Buffer source = {0};
  long length = 0, weight = 0;
  for (int round = 0; round < 250; round++) {
    Buffer out = {0};
    put_value(&out, &document);
    release(&document);
    free(source.bytes);
    source = out;
    const char* at = source.bytes;
    document = parse(&at);
    length += at - source.bytes;
    weight += weigh(&document);
  }
  printf("%ld %ld\n", length, weight);
}
