// Reading a value from the line that answers a prompt.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace morph::internal {

// trim drops spaces, tabs, CRs and LFs from both ends.
std::string_view trim(std::string_view text);

// Each takes trimmed text, and gives nothing if that is not a value of its type.
std::optional<int64_t> parse_int(std::string_view text);
std::optional<float> parse_float(std::string_view text);
std::optional<double> parse_double(std::string_view text);
std::optional<bool> parse_bool(std::string_view text);

// `members` has the names of the enum, with a space between each two.
std::optional<int32_t> parse_enum(std::string_view text, std::string_view members);

}  // namespace morph::internal
