#include "logic/signal.h"

namespace morph::ui {
namespace {

// Choice has the value of one of two signals, as a third says, and counts its runs.
struct Choice final : Memo {
  Choice(Signal* test, Signal* yes, Signal* no) : test(test), yes(yes), no(no) {}
  Value compute() override { return runs++, (is_truthy(test->read()) ? yes : no)->read(); }

  Signal *test, *yes, *no;
  int runs = 0;
};

CASE(a_memo_runs_only_when_what_it_last_read_has_changed) {
  Signal test(number(1)), yes(number(10)), no(number(20));
  Choice choice(&test, &yes, &no);
  CHECK(choice.runs == 0 && same_value(choice.read(), number(10)));
  no.write(number(21));
  yes.write(number(10));
  CHECK(same_value(choice.read(), number(10)) && choice.runs == 1);
  test.write(number(0));
  CHECK(same_value(choice.read(), number(21)) && choice.runs == 2);
}

CASE(an_equal_result_stops_a_change) {
  Signal test(number(1)), same(number(5));
  Choice inner(&test, &same, &same), outer(&inner, &inner, &inner);
  outer.read();
  test.write(number(0));
  outer.read();
  CHECK(inner.runs == 2 && outer.runs == 1);
}

}  // namespace
}  // namespace morph::ui
