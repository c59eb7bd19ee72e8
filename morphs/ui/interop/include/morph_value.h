// Values as they cross between an app's TypeScript and its C++. morph_api.h includes this.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace morph {

// TypeError says that a value has the wrong type. It reaches TypeScript as the class of that name.
struct TypeError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Thrown is an error of TypeScript's on its way through C++. If you catch it, throw it again.
struct Thrown {};

class Value;

namespace detail {

template <class T>
constexpr bool is_text = std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>;

// crosses says whether a type converts to and from a Value.
template <class T>
constexpr bool crosses = std::is_arithmetic_v<T> || is_text<T> || std::is_same_v<T, const char*> ||
                         std::is_same_v<T, Value>;
template <class T>
constexpr bool crosses<std::vector<T>> = crosses<T>;

// The others would dangle, or make `text = value` ambiguous.
template <class T>
constexpr bool is_implicit = crosses<T> && !std::is_same_v<T, std::string_view> &&
                             !std::is_same_v<T, const char*> && !std::is_same_v<T, char>;

}  // namespace detail

// Value is any value of TypeScript's. It never changes and is cheap to copy, and any thread may
// make, keep and read one. Arrays and plain objects are copied as they cross. A function or an
// instance of a class is only referred to, and goes back as itself.
class Value {
 public:
  enum Kind { kUndefined, kNull, kBoolean, kNumber, kString, kArray, kObject, kFunction, kOther };
  using Items = std::vector<Value>;
  using Fields = std::vector<std::pair<std::string, Value>>;

  Value() = default;
  Value(std::nullptr_t) : kind_(kNull) {}
  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  Value(T n) : kind_(std::is_same_v<T, bool> ? kBoolean : kNumber), number_(exactly(n)) {}
  Value(std::string text) : Value(kString, share(std::move(text))) {}
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(text ? Value(std::string(text)) : Value(nullptr)) {}
  template <class T, std::enable_if_t<std::is_convertible_v<T, Value>, int> = 0>
  Value(const std::vector<T>& items) {
    Items all;
    all.reserve(items.size());
    for (const T& item : items) all.push_back(Value(item));
    *this = array(std::move(all));
  }

  static Value array(Items items) { return {kArray, share(std::move(items))}; }
  static Value object(Fields fields) { return {kObject, share(std::move(fields))}; }

  Kind kind() const { return kind_; }

  // Each of the rest throws a TypeError for a value of the wrong kind.

  // as gives a bool, a number of any type that can hold it, a std::string, or a std::vector of
  // those or of Values. A std::string_view or const char* lasts as long as the Value.
  template <class T>
  T as() const;
  template <class T, std::enable_if_t<detail::is_implicit<T>, int> = 0>
  operator T() const {
    return as<T>();
  }

  const Items& items() const { return held<Items>(kArray); }
  const Fields& fields() const { return held<Fields>(kObject); }

  // These give undefined for an item or a field that is not there.
  template <class Index, std::enable_if_t<std::is_integral_v<Index>, int> = 0>
  Value operator[](Index index) const {
    return static_cast<size_t>(index) < items().size() ? items()[index] : Value();
  }
  Value operator[](const char* name) const { return (*this)[std::string_view(name)]; }
  Value operator[](std::string_view name) const {
    for (const auto& field : fields()) {
      if (field.first == name) return field.second;
    }
    return {};
  }

  // Off the main thread a call is queued, and gives undefined.
  template <class... Args>
  Value operator()(const Args&... args) const {
    Items list;
    (list.push_back(Value(args)), ...);
    return call(list);
  }

 private:
  friend struct Crossing;

  Value(Kind kind, std::shared_ptr<const void> data) : kind_(kind), data_(std::move(data)) {}

  template <class T>
  static std::shared_ptr<const void> share(T data) {
    return std::make_shared<const T>(std::move(data));
  }

  template <class T>
  static double exactly(T n) {
    if constexpr (std::is_integral_v<T> && std::numeric_limits<T>::digits > 53) {
      constexpr T kLargest = T{1} << 53;
      if (n > kLargest || (std::is_signed_v<T> && n < T{0} - kLargest)) {
        throw std::range_error("an integer beyond 2^53 cannot be a number of TypeScript's");
      }
    }
    return static_cast<double>(n);
  }

  template <class T>
  const T& held(Kind kind) const {
    require(kind);
    return *static_cast<const T*>(data_.get());
  }

  template <class T>
  T integer() const {
    // Both bounds are powers of two, or zero, and so exact.
    constexpr double kLeast = static_cast<double>(std::numeric_limits<T>::min());
    constexpr double kPast = 2 * static_cast<double>(std::numeric_limits<T>::max() / 2 + 1);
    require(kNumber);
    if (!(number_ >= kLeast && number_ < kPast) ||
        static_cast<double>(static_cast<T>(number_)) != number_) {
      refuse_integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    }
    return static_cast<T>(number_);
  }

  void require(Kind kind) const {
    if (kind != kind_) refuse(kind);
  }
  [[noreturn]] void refuse(Kind wanted) const;
  [[noreturn]] void refuse_integer(long long least, unsigned long long most) const;
  Value call(const Items& args) const;

  Kind kind_ = kUndefined;
  double number_ = 0;
  std::shared_ptr<const void> data_;
};

namespace detail {

// part is value.as<T>(), with an error that says which item or argument it is.
template <class T>
T part(const Value& value, const char* what, size_t number) {
  try {
    return value.as<T>();
  } catch (const TypeError& error) {
    throw TypeError(what + std::to_string(number) + ": " + error.what());
  }
}

}  // namespace detail

template <class T>
T Value::as() const {
  static_assert(detail::crosses<T>, "a morph::Value cannot be converted to this type");
  if constexpr (std::is_same_v<T, Value>) {
    return *this;
  } else if constexpr (std::is_same_v<T, bool>) {
    return require(kBoolean), number_ != 0;
  } else if constexpr (std::is_integral_v<T>) {
    return integer<T>();
  } else if constexpr (std::is_floating_point_v<T>) {
    return require(kNumber), static_cast<T>(number_);
  } else if constexpr (detail::is_text<T>) {
    return held<std::string>(kString);
  } else if constexpr (std::is_same_v<T, const char*>) {
    return held<std::string>(kString).c_str();
  } else {
    T all;
    all.reserve(items().size());
    for (const Value& item : items()) {
      all.push_back(detail::part<typename T::value_type>(item, "item ", all.size()));
    }
    return all;
  }
}

}  // namespace morph
