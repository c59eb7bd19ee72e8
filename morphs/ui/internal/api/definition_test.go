package api

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOnlyTheDefinitionsOfGlobalFunctionsGiveParameters(t *testing.T) {
	got := parameterLists([]byte(`#include <string>
#define OPEN { \
  (
int declared(int);
const int limit = f(1'000), table[] = {1, 2};
// int comment(int) {
int plain /* ( */ (int a = (1), const char* b = ") {") noexcept(true) { return inner(a, '}'); }
namespace n { int nested(int) {} }
struct S { int method(int) { return 0; } } s;
int S::outside(long) {}
template <class T> T generic(T x) { return x; }
#ifdef A
int maybe(Unknown) {}
#endif
auto twice(int) -> decltype(1) {}
void twice(double) {}`))
	want := map[string][]string{"plain": {`(int a = (1), const char* b = ") {")`}, "twice": {"(int)", "(double)"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
