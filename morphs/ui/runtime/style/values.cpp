// The grammars of longhands, for computed inline styles. They mirror the compiler's style package,
// and a test holds the two to the same results.
#include <cstdlib>

#include "style/parse.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

struct Unit {
  const char* name;
  double factor;
};

constexpr Unit kPlain[] = {{"", 1}, {}};
constexpr Unit kFraction[] = {{"", 1}, {"%", 0.01}, {}};
constexpr Unit kChannel[] = {{"", 1}, {"%", 2.55}, {}};
constexpr Unit kPercent[] = {{"", 0.01}, {"%", 0.01}, {}};
constexpr Unit kHue[] = {{"", 1}, {"deg", 1}, {"rad", 180 / kPi}, {"grad", 0.9}, {"turn", 360}, {}};
constexpr const Unit* kDegrees = kHue + 1;
constexpr Unit kMillis[] = {{"s", 1000}, {"ms", 1}, {}};
constexpr Unit kPixels[] = {{"", 1},    {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},
                            {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {}};

double factor_of(Str unit, const Unit* units) {
  while (units->name && unit != units->name) units++;
  return units->name ? units->factor : kUnknown;
}

bool is_among(Str word, Str list) {
  while (!list.empty()) {
    if (list.next_word() == word) return true;
  }
  return false;
}

bool is_keyword(const Property& property, const Token& token) {
  return token.kind == Token::kName &&
         is_among(token.text, document.plan->json["keywords"][property.name].text);
}

// terms_of gives a number or a calc() as a record of amounts by unit. A unit may come twice.
Json terms_of(const Token& token) {
  if (token.kind == Token::kNumber) return Json::record().add(Json::of(token.number), token.text);
  const Tokens& args = token.args;
  if (token.kind != Token::kFunction || (token.text != "calc" && !token.text.empty()) ||
      args.size() % 2 == 0)
    return {};
  const auto plain = [](const Json& terms) {
    float sum = 0;
    for (const Json& term : terms) sum += term.key.empty() ? term.number : kUnknown;
    return sum;
  };
  Json total = Json::record(), term = terms_of(args[0]);
  for (int i = 1; !term.null(); i += 2) {
    if (i == args.size() || args[i].is("+") || args[i].is("-")) {
      for (const Json& part : term) total.add(part, part.key);
      if (i == args.size()) return total;
    }
    const Json next = terms_of(args[i + 1]);
    float factor = args[i].is("+")   ? 1
                   : args[i].is("-") ? -1
                   : args[i].is("*") ? plain(term)
                                     : kUnknown;
    if (known(factor)) {
      term = next;
    } else {
      factor = args[i].is("*") ? plain(next) : args[i].is("/") ? 1 / plain(next) : kUnknown;
    }
    if (next.null() || !(fabsf(factor) < kInfinity)) break;
    for (Json& part : term.items) part.number = clamp(part.number * factor, -2e9f, 2e9f);
  }
  return {};
}

Json measure(const Token& token, const Unit* units) {
  if (units == kDegrees && token.kind == Token::kNumber && token.number == 0) return Json::of(0.0f);
  const Json terms = terms_of(token);
  double total = terms.null() ? kUnknown : 0;
  for (const Json& term : terms) total += term.number * factor_of(term.key, units);
  return known(total) ? Json::of(total) : Json();
}

Json length(const Token& token, bool percent = true) {
  const Json terms = terms_of(token);
  Json result = terms.null() ? Json() : Json::record();
  float percentage = kUnknown;
  for (const Json& term : terms) {
    const double pixels = term.number * factor_of(term.key, kPixels);
    if (known(pixels)) {
      result.add(Json::of(pixels), "px");
    } else if (term.key == "%" && percent) {
      percentage = known_or(percentage, 0) + term.number;
    } else if (is_among(term.key, "em rem vw vh")) {
      result.add(term, term.key);
    } else {
      return {};
    }
  }
  return known(percentage) ? result.add(Json::of(percentage), "%") : result;
}

// named looks a keyword up in a JSON record.
Json named(const Token& token, Str record) {
  return token.kind == Token::kName ? parse_json(record)[token.text] : Json();
}

Json rgba(const double* c) {
  Json color = Json::list();
  for (int i = 0; i < 3; i++) color.add(Json::of(roundf(clamp(c[i], 0, 255))));
  return color.add(Json::of(clamp(c[3], 0, 1)));
}

Json hex_color(Str digits) {
  const int width = digits.size == 3 || digits.size == 4   ? 1
                    : digits.size == 6 || digits.size == 8 ? 2
                                                           : 0;
  if (!width || std::strspn(digits.c_str(), "0123456789abcdef") != size_t(digits.size)) return {};
  double c[4] = {0, 0, 0, 255};
  for (int i = 0; i < digits.size / width; i++) {
    c[i] = std::strtol(digits.slice(i * width, (i + 1) * width).c_str(), nullptr, 16) *
           (width == 1 ? 17 : 1);
  }
  c[3] /= 255;
  return rgba(c);
}

Json color(const Token& token) {
  if (token.is("currentcolor")) return Json::of(token.text);
  if (token.is("transparent")) return hex_color("0000");
  if (token.kind == Token::kHash) return hex_color(token.text);
  if (token.kind == Token::kName) return hex_color(document.plan->json["colors"][token.text].text);
  if (token.kind != Token::kFunction || !is_among(token.text, "rgb rgba hsl hsla")) return {};
  const bool hsl = token.text[0] == 'h';
  double c[4] = {0, 0, 0, 1};
  int count = 0;
  for (const Token& arg : token.args) {
    if (arg.is(",") || arg.is("/")) continue;
    const Json n = measure(arg, count == 3 ? kFraction : !hsl ? kChannel : count ? kPercent : kHue);
    if (n.null() || count == 4) return {};
    c[count++] = n.number;
  }
  const double hue = fmod(fmod(c[0], 360) + 360, 360), saturation = clamp(c[1], 0, 1),
               lightness = clamp(c[2], 0, 1);
  for (int i = 0; hsl && i < 3; i++) {
    const double k = fmod((12 - 4 * i) + hue / 30, 12);
    c[i] = 255 * (lightness - saturation * fmin(lightness, 1 - lightness) *
                                  fmax(-1, fmin(fmin(k - 3, 9 - k), 1))) +
           1e-4;
  }
  return count >= 3 ? rgba(c) : Json();
}

template <class Parse>
Json comma_list(const Tokens& tokens, Parse parse) {
  Json list = Json::list();
  for (const Tokens& part : split_at_commas(tokens)) {
    const Json item = part.empty() ? Json() : parse(part);
    if (item.null()) return {};
    list.add(item);
  }
  return list;
}

Json shadow(const Tokens& tokens) {
  Json result = Json::record(), lengths = Json::list();
  for (const Token& token : tokens) {
    if (const Json l = length(token, false); !l.null()) {
      lengths.add(l);
    } else if (token.is("inset")) {
      result.add(Json::of(1), "inset");
    } else if (!result["color"].null() || result.add(color(token), "color")["color"].null()) {
      return {};
    }
  }
  return lengths.items.size() >= 2 && lengths.items.size() <= 4 ? result.add(lengths, "lengths")
                                                                : Json();
}

Json gradient(const Token& token) {
  if (token.kind != Token::kFunction || token.text != "linear-gradient") return {};
  Json result = Json::record(), stops = Json::list();
  float angle = 180;
  const Vec<Tokens> parts = split_at_commas(token.args);
  for (const Tokens& part : parts) {
    if (part.empty() || part.size() > 3) return {};
    if (&part == parts.begin() && part[0].is("to")) {
      Point towards;
      for (const Token& t : part)
        towards = towards +
                  Point{float(t.is("right") - t.is("left")), float(t.is("top") - t.is("bottom"))};
      if (part.size() == 1 || fabsf(towards.x) + fabsf(towards.y) != part.size() - 1) return {};
      angle = fmod(round(atan2(towards.x, towards.y) * 180 / kPi) + 360, 360);
      result.add(Json::of(part.size() == 3), "corner");
    } else if (&part == parts.begin() && part.size() == 1 && !measure(part[0], kDegrees).null()) {
      angle = measure(part[0], kDegrees).number;
    } else {
      for (int i = part.size() > 1; i < part.size(); i++) {
        if (color(part[0]).null() || (i && length(part[i]).null())) return {};
        stops.add(
            Json::record().add(color(part[0]), "color").add(i ? length(part[i]) : Json(), "at"));
      }
    }
  }
  return stops.items.size() >= 2 ? result.add(Json::of(angle), "angle").add(stops, "stops")
                                 : Json();
}

Json operation(const Token& token) {
  // Each function has its operation, the arguments that it starts from, and the places, as
  // letters from a, of those that it takes. Capitals may be left out.
  constexpr const char* kFunctions[][4] = {
      {"translate", "translate", "[0,0,0]", "aB"},
      {"translate3d", "translate", "[0,0,0]", "abc"},
      {"translatex", "translate", "[0,0,0]", "a"},
      {"translatey", "translate", "[0,0,0]", "b"},
      {"translatez", "translate", "[0,0,0]", "c"},
      {"scale", "scale", "[1,1,1]", "aB"},
      {"scale3d", "scale", "[1,1,1]", "abc"},
      {"scalex", "scale", "[1,1,1]", "a"},
      {"scaley", "scale", "[1,1,1]", "b"},
      {"scalez", "scale", "[1,1,1]", "c"},
      {"rotate", "rotate", "[0,0,1,0]", "d"},
      {"rotate3d", "rotate", "[0,0,1,0]", "abcd"},
      {"rotatex", "rotate", "[1,0,0,0]", "d"},
      {"rotatey", "rotate", "[0,1,0,0]", "d"},
      {"rotatez", "rotate", "[0,0,1,0]", "d"},
      {"skew", "skew", "[0,0]", "aB"},
      {"skewx", "skew", "[0,0]", "a"},
      {"skewy", "skew", "[0,0]", "b"},
      {"perspective", "perspective", "[0]", "a"},
      {"matrix", "matrix", "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]", "abefmn"},
      {"matrix3d", "matrix", "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]", "abcdefghijklmnop"},
  };
  for (const auto& function : kFunctions) {
    if (token.kind != Token::kFunction || token.text != function[0]) continue;
    const Str op = function[1], places = function[3];
    const Vec<Tokens> given = split_at_commas(token.args);
    if (given.size() > places.size || (given.size() < places.size && places[given.size()] >= 'a'))
      return {};
    Json args = parse_json(function[2]);
    for (int i = 0; i < given.size(); i++) {
      if (given[i].size() != 1) return {};
      const int place = (places[i] | 32) - 'a';
      const Unit* units = op == "skew" || (op == "rotate" && place == 3) ? kDegrees
                          : op == "scale"                                ? kFraction
                                                                         : kPlain;
      args.items[place] = op == "translate" || op == "perspective"
                              ? length(given[i][0], op == "translate" && place < 2)
                              : measure(given[i][0], units);
      if (args.items[place].null()) return {};
    }
    if (token.text == "scale" && given.size() == 1) args.items[1] = args.items[0];
    return Json::record().add(Json::of(op), "op").add(args, "args");
  }
  return {};
}

Json origin(const Tokens& tokens) {
  const auto along = [](const Token& token, int axis) {
    constexpr const char* kNames[] = {R"({"left":{"%":0},"center":{"%":50},"right":{"%":100}})",
                                      R"({"top":{"%":0},"center":{"%":50},"bottom":{"%":100}})",
                                      "{}"};
    return token.kind == Token::kName ? named(token, kNames[axis]) : length(token, axis < 2);
  };
  const bool swapped =
      along(tokens[0], 0).null() || (tokens.size() > 1 && along(tokens[1], 1).null());
  Json point = parse_json(R"([{"%":50},{"%":50},0])");
  for (int i = 0; i < tokens.size(); i++) {
    const int axis = i < 2 ? i ^ swapped : i;
    if (i > 2 || (point.items[axis] = along(tokens[i], axis)).null()) return {};
  }
  return point;
}

Json easing(const Token& token) {
  if (token.kind != Token::kFunction) {
    return named(token, R"({"linear":{"curve":[0,0,1,1]},"ease":{"curve":[0.25,0.1,0.25,1]},
        "ease-in":{"curve":[0.42,0,1,1]},"ease-out":{"curve":[0,0,0.58,1]},
        "ease-in-out":{"curve":[0.42,0,0.58,1]},
        "step-start":{"steps":1,"jump":"start"},"step-end":{"steps":1,"jump":"end"}})");
  }
  const Json args = comma_list(token.args, [](const Tokens& part) {
    return part.size() != 1               ? Json()
           : part[0].kind == Token::kName ? Json::of(part[0].text)
                                          : measure(part[0], kPlain);
  });
  if (token.text == "cubic-bezier" && args.items.size() == 4)
    return Json::record().add(args, "curve");
  Str jump = args.items.size() == 2 ? args.at(1).text : "end";
  if (jump.starts_with("jump-")) jump = jump.from(5);
  if (token.text != "steps" || args.at(0).number < 1 + (jump == "none") ||
      !is_among(jump, "start end both none"))
    return {};
  return Json::record().add(args.at(0), "steps").add(Json::of(jump), "jump");
}

// list_item parses one item of a list. The property is told by its initial value.
Json list_item(const Property& property, const Tokens& tokens) {
  const Str name = property.name, initial = property.initial_item();
  const Token& token = tokens[0];
  const bool is_name = token.kind == Token::kName;
  if (name == "font-family") {
    Buffer family;
    for (const Token& word : tokens)
      family << (&word == &token ? "" : " ")
             << (word.kind == Token::kName ? word.written : word.text);
    return is_name || token.kind == Token::kString ? Json::of(family.str()) : Json();
  }
  if (tokens.size() > 1) return {};
  if (is_keyword(property, token)) return Json::of(token.text);
  if (initial == "0s") return measure(token, kMillis);
  if (initial == "ease") return easing(token);
  if (initial == "1") return token.number < 0 ? Json() : measure(token, kPlain);
  if (name == "animation-name") return is_name ? Json::of(token.written) : Json();
  return is_name && initial == "all" ? Json::of(token.text) : Json();
}

Json radius(const Tokens& tokens) {
  Json both = Json::list();
  for (const Token& token : tokens) {
    if (token.number < 0 || both.add(length(token)).items.back().null()) return {};
  }
  return tokens.size() == 1 ? both.at(0) : tokens.size() == 2 ? both : Json();
}

Json decoration_lines(const Tokens& tokens) {
  int lines = 0;
  for (const Token& token : tokens) {
    const Json bit = named(token, R"({"none":0,"underline":1,"overline":2,"line-through":4})");
    if (bit.null()) return {};
    lines |= bit.integer();
  }
  return Json::of(lines);
}

Json single_value(const Property& property, const Token& token) {
  if (token.kind == Token::kNumber && token.number < 0 && !(property.flags & Property::kSigned))
    return {};
  const bool is_name = token.kind == Token::kName;
  switch (property.name == Str("z-index") ? Property::kInteger : property.type) {
    case Property::kNumber:
      return measure(token, property.name == Str("opacity") ? kFraction : kPlain);
    case Property::kInteger:
      return token.number == trunc(token.number) ? measure(token, kPlain) : Json();
    case Property::kLength:
      return length(token);
    case Property::kPixels:
      return is_name ? named(token, R"({"thin":{"px":1},"medium":{"px":3},"thick":{"px":5}})")
                     : length(token, false);
    case Property::kColor:
      return color(token);
    case Property::kFontSize:
      return is_name ? named(token, R"({"xx-small":{"px":9},"x-small":{"px":10},"small":{"px":13},
          "medium":{"px":16},"large":{"px":18},"x-large":{"px":24},"xx-large":{"px":32},
          "smaller":{"em":0.8333333},"larger":{"em":1.2}})")
                     : length(token);
    case Property::kFontWeight:
      return token.number >= 1 && token.number <= 1000
                 ? measure(token, kPlain)
                 : named(token, R"({"normal":400,"bold":700})");
    case Property::kLineHeight:
      return measure(token, kPlain).null() ? length(token) : measure(token, kPlain);
    case Property::kGradient:
      return gradient(token);
    default:
      return {};
  }
}

}  // namespace

Json parse_value(const Property& property, const Tokens& tokens) {
  if (tokens.empty()) return {};
  if (property.type == Property::kList)
    return comma_list(tokens, [&](const Tokens& part) { return list_item(property, part); });
  if (tokens.size() == 1 && is_keyword(property, tokens[0])) return Json::of(tokens[0].text);
  if (property.type == Property::kShadows) return comma_list(tokens, shadow);
  if (property.type == Property::kRadius) return radius(tokens);
  if (property.type == Property::kOrigin) return origin(tokens);
  if (property.name == Str("text-decoration-line")) return decoration_lines(tokens);
  if (property.type != Property::kTransform)
    return tokens.size() == 1 ? single_value(property, tokens[0]) : Json();
  Json list = Json::list();
  for (const Token& token : tokens) {
    if (list.add(operation(token)).items.back().null()) return {};
  }
  return list;
}

}  // namespace morph::ui
