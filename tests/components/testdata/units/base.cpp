#include <initializer_list>

#include "base/geometry.h"
#include "base/json.h"

namespace morph::ui {
namespace {

CASE(sorting_is_stable_at_every_length) {
  for (int count = 0; count < 40; count++) {
    Vec<int> list;
    for (int i = 0; i < count; i++) list.push(i * 7 % 5 * 100 + i);
    list.sort([](int a, int b) { return a / 100 < b / 100; });
    bool rising = list.size() == count;
    for (int i = 1; i < count; i++) rising = rising && list[i - 1] < list[i];
    CHECK(rising);
  }
}

CASE(what_a_vec_drops_is_wiped) {
  Vec<int> list;
  for (const int n : {1, 2, 3, 4}) list.push(n);
  list.remove_if([](int n) { return n % 2 != 0; });
  CHECK(list.size() == 2 && list[0] == 2 && list[1] == 4);
  CHECK(list.begin()[2] == 0 && list.begin()[3] == 0);
}

CASE(a_hash_set_grows_past_collisions) {
  HashSet<int> set;
  for (int i = 0; i < 200; i++) set.add(i % 3, make<int>(i));
  CHECK(*set.find(199 % 3, [](int n) { return n == 199; }) == 199);
  CHECK(!set.find(0, [](int n) { return n == 199; }));
}

CASE(utf8_goes_there_and_back) {
  for (const uint32_t code : {0x7Fu, 0x80u, 0x7FFu, 0x800u, 0xFFFFu, 0x10000u, 0x10FFFFu}) {
    const Str text = Buffer().encode(code).str();
    int at = 0;
    CHECK(text.decode(at) == code && at == text.size);
  }
}

CASE(broken_utf8_is_replaced_and_passed) {
  for (const Str text : {"\x80", "\xC0", "\xE2\x82", "\xF4\x90\x80\x80"}) {
    int at = 0;
    CHECK(text.decode(at) == 0xFFFD && at == text.size);
  }
}

CASE(json_reads_what_quote_writes) {
  const Str text = "a\"\\\n\x01é😀";
  CHECK(parse_json(Buffer().quote(text).str()).is(text));
  CHECK(parse_json(R"("\ud83d\ude00")").is("😀"));
  const Json record = parse_json(R"({"a": [1, -2.5e1], "b": {}})");
  CHECK(record["a"].at(1).number == -25 && record["a"].at(2).null() && record["c"]["d"].null());
}

CASE(malformed_json_is_null) {
  for (const Str text : {"", "[1,", "[1 2]", "{\"a\"}", "\"open", "\"\\u12\"", "\"\\", "1 1"})
    CHECK(parse_json(text).null());
}

CASE(a_matrix_is_undone_by_its_inverse) {
  const Matrix tilted = {{2, 1, 5, 0, 3, -4, 0.001, 0, 1}};
  const Point back = tilted.inverse().map(tilted.map(Point{7, 9}));
  CHECK(near(back.x, 7) && near(back.y, 9));
  const Matrix flattened = {{0, 0, 0, 0, 1, 0, 0, 0, 1}};
  CHECK(!known(flattened.inverse().map(Point{}).x));
}

}  // namespace
}  // namespace morph::ui
