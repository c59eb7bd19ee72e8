#include "obj.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <map>

namespace morph::graphics {
namespace {

[[noreturn]] void refuse_line(int64_t line, const std::string& why) {
  throw BadFile{"line " + std::to_string(line) + ": " + why};
}

// Lines splits a text into statements and those into words. A line ends in LF, CRLF or CR, a
// backslash there joins it to the next, and # starts a comment.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  int64_t number() const { return number_; }

  // next moves to the next line, and reports whether there is one.
  bool next() {
    if (rest_.empty()) return false;
    number_++;
    const auto is_end = [](char c) { return c == '\n' || c == '\r'; };
    line_ = rest_.substr(0, std::find_if(rest_.begin(), rest_.end(), is_end) - rest_.begin());
    rest_.remove_prefix(line_.size());
    rest_.remove_prefix(starts_with(rest_, "\r\n") ? 2 : !rest_.empty());
    if (line_.find('\0') != line_.npos) refuse_line(number_, "not text");
    line_ = line_.substr(0, line_.find('#'));
    while (!line_.empty() && is_space(line_.back())) line_.remove_suffix(1);
    continues_ = !line_.empty() && line_.back() == '\\';
    line_.remove_suffix(continues_);
    return true;
  }

  // word returns the statement's next word, or nothing at its end.
  std::string_view word() {
    do {
      while (!line_.empty() && is_space(line_.front())) line_.remove_prefix(1);
    } while (line_.empty() && continues_ && next());
    const size_t size = std::find_if(line_.begin(), line_.end(), is_space) - line_.begin();
    const std::string_view found = line_.substr(0, size);
    line_.remove_prefix(size);
    return found;
  }

 private:
  static bool is_space(char c) { return c == ' ' || c == '\t'; }

  std::string_view rest_, line_;
  int64_t number_ = 0;
  bool continues_ = false;
};

// A face's corner has an index, from 1, into each of these lists. 0 is none.
enum List { kPositions, kUvs, kNormals, kListCount };
using Corner = std::array<uint32_t, kListCount>;

constexpr const char* kListNames[kListCount] = {"vertex", "texture coordinate", "normal"};

class Parser {
 public:
  explicit Parser(std::string_view text) : lines_(text) {}

  Geometry parse() {
    while (lines_.next()) {
      const std::string_view keyword = lines_.word();
      if (keyword == "v") read_point(kPositions, 3);
      if (keyword == "vt") read_point(kUvs, 1);
      if (keyword == "vn") read_point(kNormals, 3);
      if (keyword == "f") read_face();
    }
    if (geometry_.indices.empty()) refuse("the file ends without a face");
    fill_vertices();
    return std::move(geometry_);
  }

 private:
  using Point = std::array<float, 3>;

  // Furthest is the largest index into a list. A face may name a point that comes after it.
  struct Furthest {
    uint32_t index = 0;
    int64_t line = 0;
  };

  [[noreturn]] void refuse(const std::string& why) const {
    refuse_line(std::max<int64_t>(lines_.number(), 1), why);
  }

  [[noreturn]] void refuse_word(std::string_view word, const char* what) const {
    constexpr size_t kShown = 40;
    std::string shown(word.substr(0, kShown));
    std::replace_if(shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    refuse("'" + shown + "' is not " + what);
  }

  // parse_number reports whether all of the word is a number. Unlike strtod, it heeds no locale.
  template <class T>
  static bool parse_number(std::string_view word, T& value) {
    if (starts_with(word, "+") && !starts_with(word, "+-")) word.remove_prefix(1);
    const char* end = word.data() + word.size();
    const auto result = std::from_chars(word.data(), end, value);
    return result.ec == std::errc{} && result.ptr == end;
  }

  // Numbers after the third, such as a weight or a colour, are checked and dropped.
  void read_point(List list, size_t least) {
    Point point{};
    size_t count = 0;
    for (std::string_view word; !(word = lines_.word()).empty(); count++) {
      double value = 0;
      if (!parse_number(word, value) || !(std::abs(value) <= FLT_MAX)) {
        refuse_word(word, "a finite number");
      }
      if (count < point.size()) point[count] = static_cast<float>(value);
    }
    if (count < least) refuse(std::string("too few numbers for a ") + kListNames[list]);
    points_[list].push_back(point);
  }

  void read_face() {
    uint32_t first = 0, previous = 0;
    size_t count = 0;
    for (std::string_view word; !(word = lines_.word()).empty(); count++) {
      const auto next = static_cast<uint32_t>(vertices_.size());
      const uint32_t vertex = vertices_.try_emplace(read_corner(word), next).first->second;
      if (count == 0) first = vertex;
      if (count >= 2) geometry_.indices.insert(geometry_.indices.end(), {first, previous, vertex});
      previous = vertex;
    }
    if (count < 3) refuse("a face needs three corners");
  }

  Corner read_corner(std::string_view word) {
    Corner corner{};
    std::string_view rest = word;
    for (const List list : {kPositions, kUvs, kNormals}) {
      const std::string_view part = list == kNormals ? rest : rest.substr(0, rest.find('/'));
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
      if (part.empty() && list != kPositions) continue;
      int32_t written = 0;
      if (!parse_number(part, written)) refuse_word(word, "a corner");
      const int64_t index = written < 0 ? written + int64_t(points_[list].size()) + 1 : written;
      if (index < 1) refuse(missing(list, written));
      corner[list] = static_cast<uint32_t>(index);
      if (corner[list] > furthest_[list].index) furthest_[list] = {corner[list], lines_.number()};
    }
    return corner;
  }

  static std::string missing(List list, int64_t index) {
    return std::string("there is no ") + kListNames[list] + " " + std::to_string(index);
  }

  void fill_vertices() {
    for (const List list : {kPositions, kUvs, kNormals}) {
      const auto [index, line] = furthest_[list];
      if (index > points_[list].size()) refuse_line(line, missing(list, index));
    }
    geometry_.vertices.resize(vertices_.size());
    for (const auto& entry : vertices_) {
      const auto point = [&](List list) {
        return entry.first[list] ? points_[list][entry.first[list] - 1] : Point{};
      };
      const Point p = point(kPositions), uv = point(kUvs), n = point(kNormals);
      geometry_.vertices[entry.second] = {{p[0], p[1], p[2]}, {uv[0], uv[1]}, {n[0], n[1], n[2]}};
    }
  }

  Lines lines_;
  std::vector<Point> points_[kListCount];
  Furthest furthest_[kListCount];
  std::map<Corner, uint32_t> vertices_;  // equal corners share one
  Geometry geometry_;
};

}  // namespace

Geometry parse_obj(std::string_view text) {
  if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
    refuse_line(1, "the text is UTF-16; save it as UTF-8");
  }
  if (starts_with(text, "\xEF\xBB\xBF")) text.remove_prefix(3);
  return Parser(text).parse();
}

}  // namespace morph::graphics
