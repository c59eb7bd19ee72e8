// Shorthands, for computed inline styles. The plan says which longhands each one has, and by which
// of these rules it is split.
#include "style/parse.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

using Longhands = Vec<const Property*>;

// Each rule gives a list with a value for every longhand, or null.

Json around(const Longhands& longhands, const Tokens& tokens) {
  Json values = !tokens.empty() && tokens.size() <= longhands.size() ? Json::list() : Json();
  for (int i = 0; i < longhands.size() && !values.null(); i++) {
    int at = i;
    while (at >= tokens.size()) at = at > 2 ? at - 2 : 0;
    values.add(parse_value(*longhands[i], slice(tokens, at, at + 1)));
  }
  return values;
}

Json radii(const Longhands& longhands, const Tokens& tokens) {
  int slash = 0;
  while (slash < tokens.size() && !tokens[slash].is("/")) slash++;
  if (slash == tokens.size()) return around(longhands, tokens);
  const Json across = around(longhands, slice(tokens, 0, slash));
  const Json down = around(longhands, slice(tokens, slash + 1, tokens.size()));
  Json pairs = Json::list();
  for (int i = 0; i < longhands.size(); i++) {
    if (across.at(i).null() || down.at(i).null()) return {};
    pairs.add(Json::list().add(across.at(i)).add(down.at(i)));
  }
  return pairs;
}

// any_order fills the first `count` longhands.
Json any_order(const Longhands& longhands, int count, const Tokens& tokens) {
  Json values = Json::list();
  for (int i = 0; i < count; i++) values.add(Json::of("initial"));
  for (int at = 0; at < tokens.size(); at++) {
    Json value;
    for (int i = 0; i < count && value.null(); i++) {
      if (values.at(i).is("initial")) value = parse_value(*longhands[i], slice(tokens, at, at + 1));
      if (!value.null()) values.items[i] = value;
    }
    if (value.null()) return {};
  }
  return values;
}

Json with_defaults(Json values, Str defaults) {
  const Json omitted = parse_json(defaults);
  for (int i = 0; i < values.items.size(); i++) {
    if (values.at(i).is("initial")) values.items[i] = omitted.at(i);
  }
  return values;
}

Json font(const Longhands& longhands, Tokens tokens) {
  const auto fits = [&](int longhand, int at) {
    return !parse_value(*longhands[longhand], slice(tokens, at, at + 1)).null();
  };
  int size = 0;
  while (size < tokens.size() && (!fits(2, size) || fits(1, size))) size++;
  if (size == tokens.size()) return {};
  Tokens head = slice(tokens, 0, size);
  head.remove_if([](const Token& token) { return token.is("normal"); });
  Json values = any_order(longhands, 2, head);
  const bool has_height = size + 2 < tokens.size() && tokens[size + 1].is("/");
  values.add(parse_value(*longhands[2], slice(tokens, size, size + 1)));
  values.add(has_height ? parse_value(*longhands[3], slice(tokens, size + 2, size + 3))
                        : Json::of("initial"));
  return values.add(
      parse_value(*longhands[4], slice(tokens, size + (has_height ? 3 : 1), tokens.size())));
}

Json decoration(const Longhands& longhands, const Tokens& tokens) {
  Tokens lines;
  Json color = Json::of("initial");
  for (int at = 0; at < tokens.size(); at++) {
    const Json own = parse_value(*longhands[1], slice(tokens, at, at + 1));
    if (!own.null()) color = own;
    if (own.null() && !tokens[at].is("solid")) lines.push(tokens[at]);
  }
  return Json::list()
      .add(lines.empty() ? Json::of(0.0f) : parse_value(*longhands[0], lines))
      .add(color);
}

Json layers(const Longhands& longhands, const Tokens& tokens) {
  Json lists = Json::list();
  for (int i = 0; i < longhands.size(); i++) lists.add(Json::list());
  for (const Tokens& layer : split_at_commas(tokens)) {
    const Json values = any_order(longhands, longhands.size(), layer);
    if (values.null() || layer.empty()) return {};
    for (int i = 0; i < longhands.size(); i++) {
      const Property& longhand = *longhands[i];
      lists.items[i].add((values.at(i).is("initial")
                              ? parse_value(longhand, tokenize(longhand.initial_item()))
                              : values.at(i))
                             .at(0));
    }
  }
  return lists;
}

Json split(Str rule, const Longhands& longhands, const Tokens& tokens) {
  if (rule == "around") return around(longhands, tokens);
  if (rule == "radii") return radii(longhands, tokens);
  if (rule == "font") return font(longhands, tokens);
  if (rule == "decoration") return decoration(longhands, tokens);
  if (rule == "layers") return layers(longhands, tokens);
  if (rule == "flex" && tokens.size() == 1 && tokens[0].is("none"))
    return parse_json(R"([0,0,"auto"])");
  Json values = any_order(longhands, rule == "border" ? 3 : longhands.size(), tokens);
  for (int i = 3; i < longhands.size(); i++) values.add(values.at(i - 3));
  return rule == "flex" ? with_defaults(values, R"([1,1,{"%":0}])") : values;
}

}  // namespace

void parse_declaration(Str property, Str value, Vec<Declaration>& to) {
  const Json& shorthand = document.plan->json["shorthands"][property];
  const Tokens tokens = tokenize(value);
  Longhands longhands;
  for (const Json& name : shorthand["longhands"]) longhands.push(find_property(name.text));
  if (const Property* own = find_property(property)) longhands.push(own);
  if (tokens.empty() || longhands.empty() || property.starts_with("--")) return;

  Json values = Json::list();
  if (tokens.size() == 1 &&
      (tokens[0].is("inherit") || tokens[0].is("initial") || tokens[0].is("unset"))) {
    for (int i = 0; i < longhands.size(); i++) values.add(Json::of(tokens[0].text));
  } else if (shorthand.null()) {
    values.add(parse_value(*longhands[0], tokens));
  } else {
    values = split(shorthand["rule"].text, longhands, tokens);
  }
  for (int i = 0; i < longhands.size(); i++) {
    if (values.null() || values.at(i).null()) return;
  }
  for (int i = 0; i < longhands.size(); i++) to.push({longhands[i], &values.items[i]});
}

}  // namespace morph::ui
