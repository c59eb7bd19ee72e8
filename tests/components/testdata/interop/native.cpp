#include <resolv.h>

#include <cerrno>
#include <cmath>
#include <numeric>
#include <thread>

// clang-format off
#include "settings.h"
#include "morph_api.h"
// clang-format on
#undef label

using morph::Value;
using std::string;
using std::vector;
namespace store = app::store;
namespace dial = app::parts::dial;

extern "C" char from_the_linker;

int add(int a, int b) { return a + b; }
bool negate(bool b) { return !b; }
string greet(const string& name) { return "hi " + name; }
string shout(std::string_view text) { return string(text) + "!"; }
double sum(const vector<double>& all) { return std::accumulate(all.begin(), all.end(), 0.0); }
vector<unsigned char> bytes(vector<unsigned char>&& all) { return all; }
Value echo(Value value) { return value; }
Value field(const Value& object, const char* name) { return object[name]; }
double applyTo(Value function, float n) { return function(n).as<double>(); }
long long huge() { return 1LL << 60; }
vector<bool> flags(vector<bool> all) { return all.flip(), all; }
int64_t widest(uint64_t a, int64_t b) noexcept { return a / 2 + b; }

// The C library has these two names.
int remove(int n) { return n - 1; }
static auto ldexp(const string& text, /* ) */ size_t times = (1)) -> string {
  return times ? text + ldexp(text, times - 1) : "";
}

string implicitly(Value items) {
  const int n = items[0];
  const vector<double> list = items[2];
  string text = store::join(items[1], list[n]);
  if (items[3]["on"] && items[4].kind() == Value::kUndefined) text = store::join(text, "!");
  return text;
}

double both() { return app::app::near(app::app::MID_TOP) + app::app::far(app::app::MID_TOP); }

vector<vector<int>> transpose(vector<vector<int>> m) {
  std::swap(m[0][1], m[1][0]);
  return m;
}

Value config() {
  const unsigned char big_endian[] = {1, 2};
  const char* volatile linked = &from_the_linker;
  return Value::array({GREETING, kAnswer, ns_get16(big_endian), linked != nullptr});
}

vector<double> names() {
  namespace odd = app::new_::delete_;
  odd::notify_e_();
  return {odd::int_(),  odd::int__(),  odd::gr_u00f6_u00dfe_u0024(), odd::errno_(),
          odd::label(), odd::emit_e(), odd::operator_().as<double>()};
}

void explode(int how) {
  if (how == 0) throw std::runtime_error("broken");
  if (how == 1) throw std::out_of_range("too far");
  throw 1;
}

string callBack(bool fails) {
  return (fails ? store::fail("mine") : store::join("n", 1)).as<string>();
}

void useStores() {
  store::setTotal(__st_total.get() + 5);
  store::setMode(store::mode() + "er");
  store::setRows({{1, 2}, {3}});
  const Value user = store::user();
  store::setUser(Value::object({{"name", user["tags"].items()[0]}, {"was", user["name"]}}));
  app::app::__st_title.set(app::app::title() + "ed");
  store::emit_said("at once");
}

void turnDials() {
  dial::setValue(dial::MID_LEFT, dial::value(dial::MID_LEFT).as<int>() * 2);
  dial::setValue(dial::MID_RIGHT, 7);
  dial::setValue(dial::MID_LAMP, !dial::value(dial::MID_LAMP));
}

// The main thread waits for this one, so a getter that waited for the main thread would never
// return.
Value readDials() {
  Value read;
  std::thread([&] {
    read = Value::array({dial::value(dial::MID_LEFT), dial::value(dial::MID_LAMP)});
  }).join();
  return read;
}

static vector<Value> kept;
void keep(Value function) { kept.push_back(function); }
void useKept() {
  std::thread([] { kept.back()(1), kept.clear(); }).join();
}

static std::thread foreman;

void flood(int threads, int emits) {
  foreman = std::thread([=] {
    vector<std::thread> workers;
    for (int thread = 0; thread < threads; thread++) {
      workers.emplace_back([=] {
        for (int n = 0; n < emits; n++) {
          store::setTotal(store::total() + 1);
          store::setRows({{1.0 * thread, 1.0 * n}});
          if (store::rows().at(0).size() != 2) std::abort();
          store::emit_tick(Value::object({{"thread", thread}, {"n", n}}));
        }
      });
    }
    for (std::thread& worker : workers) worker.join();
    store::setTotal(0);
    for (int n = 0; n < 100000; n++) store::setTotal(store::total() + 1);
    store::notify_done();
    app::app::setTitle("flooded");
  });
}

void waitForWorkers() { foreman.join(); }

// What the thread sets is still queued when the caller sets the store again.
double race() {
  std::thread([] { store::setTotal(99); }).join();
  return store::total();
}
