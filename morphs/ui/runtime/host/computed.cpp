// Computed values as text.
#include "host/report.h"
#include "layout/layout.h"
#include "optional.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

void write_color(Buffer& out, Color c) {
  const auto channel = [](float n) { return static_cast<int>(n + 0.5f); };
  out << (c.a < 1 ? "rgba(" : "rgb(") << channel(c.r) << ", " << channel(c.g) << ", "
      << channel(c.b);
  // Alpha is kept in 255ths, and written with the fewest digits that give the same one.
  const double steps = round(c.a * 255.0), short_form = round(steps / 2.55) / 100;
  if (c.a < 1)
    out << ", " << (round(short_form * 255) == steps ? short_form : round(steps / 0.255) / 1000);
  out << ')';
}

void write_length(Buffer& out, const Length& l) {
  if (l.keyword != kValue) {
    out << text_of(l.keyword);
  } else if (!l.relative) {
    out << l.px << "px";
  } else if (l.px == 0) {
    out << l.percent << '%';
  } else {
    out << "calc(" << l.percent << (l.px < 0 ? "% - " : "% + ") << fabs(l.px) << "px)";
  }
}

void write_radius(Buffer& out, const Radius& radius) {
  write_length(out, radius.axis[kX]);
  if (std::memcmp(&radius.axis[kX], &radius.axis[kY], sizeof(Length)) != 0)
    write_length(out << ' ', radius.axis[kY]);
}

void write_easing(Buffer& out, const Json& easing) {
  if (!easing["steps"].null()) {
    const Json& jump = easing["jump"];
    out << "steps(" << easing["steps"].number;
    if (!jump.is("end")) out << (jump.is("start") ? ", " : ", jump-") << jump.text;
    out << ')';
    return;
  }
  constexpr const char* kNamed[][2] = {{"0, 0, 1, 1", "linear"},
                                       {"0.25, 0.1, 0.25, 1", "ease"},
                                       {"0.42, 0, 1, 1", "ease-in"},
                                       {"0, 0, 0.58, 1", "ease-out"},
                                       {"0.42, 0, 0.58, 1", "ease-in-out"}};
  Buffer points;
  for (const Json& n : easing["curve"]) points << (points.str().empty() ? "" : ", ") << n.number;
  for (const auto& named : kNamed) {
    if (points.str() == named[0]) return void(out << named[1]);
  }
  out << "cubic-bezier(" << points.str() << ')';
}

void write_list(Buffer& out, const Property& property, const Json* list) {
  if (!list) return void(out << property.initial_item());
  for (const Json& item : *list) {
    if (&item != list->begin()) out << ", ";
    if (item.kind == Json::kRecord) {
      write_easing(out, item);
    } else if (item.kind == Json::kString) {
      std::memchr(item.text.data, ' ', item.text.size) ? out.quote(item.text) : out << item.text;
    } else {
      property.initial_item() == "0s" ? out << item.number / 1000 << 's' : out << item.number;
    }
  }
}

void write_shadows(Buffer& out, const Vec<Shadow>& shadows) {
  if (shadows.empty()) out << "none";
  for (const Shadow& s : shadows) {
    write_color(out << (&s == shadows.begin() ? "" : ", "), s.color);
    out << ' ' << s.x << "px " << s.y << "px " << s.blur << "px " << s.spread
        << (s.inset ? "px inset" : "px");
  }
}

void write_gradient(Buffer& out, const Gradient* gradient) {
  if (!gradient) return void(out << "none");
  out << "linear-gradient(";
  if (gradient->angle != 180) out << gradient->angle << "deg, ";
  for (const Stop& stop : gradient->stops) {
    write_color(out << (&stop == gradient->stops.begin() ? "" : ", "), stop.color);
    if (!stop.at.is_auto()) write_length(out << ' ', stop.at);
  }
  out << ')';
}

void write_lines(Buffer& out, int lines) {
  constexpr const char* kNames[] = {"underline", "overline", "line-through"};
  if (lines == 0) out << "none";
  for (int i = 0; i < 3; i++) {
    if (lines & 1 << i) out << (lines & ((1 << i) - 1) ? " " : "") << kNames[i];
  }
}

// used_inset is the distance from a side of a positioned box's margin to that of its container.
float used_inset(const Element& element, Side side) {
  const Axis axis = side % 2 ? kX : kY;
  const Box& frame = element.container ? *element.container : *document.viewport;
  const float sign = side == start_of(axis) ? 1 : -1;
  if (!element.style->out_of_flow())
    return sign * relative_offset(*element.style, frame.rect().inside(frame.chrome).size())[axis];
  const float gap = side == start_of(axis)
                        ? element.origin[axis]
                        : frame.size[axis] - element.origin[axis] - element.size[axis];
  return gap - frame.style->border[side] - element.margin[side];
}

// used_length gives what layout made of a length, for the properties that are reported so.
float used_length(const Element& element, const Length* length) {
  const Style& style = *element.style;
  if (style.display == kNone || !element.up) return kUnknown;
  for (const Axis axis : kAxes) {
    if (length != &style.size[axis] || element.is_inline) continue;
    return element.size[axis] - (style.box_sizing == kBorderBox ? 0 : element.chrome.along(axis));
  }
  const bool as_written = length->keyword == kValue && !length->relative;
  for (const Side side : kSides) {
    if (length == &style.margin[side] && !as_written) return element.margin[side];
    if (length == &style.padding[side] && !as_written)
      return element.chrome[side] - style.border[side];
    if (length == &style.inset[side] && !as_written && style.position != kStatic)
      return used_inset(element, side);
  }
  return kUnknown;
}

void write_any_length(Buffer& out, const Element& element, const Length& length) {
  const Style& style = *element.style;
  const bool is_minimum = &length == &style.min_size[kX] || &length == &style.min_size[kY];
  if (const float used = used_length(element, &length); known(used)) {
    out << used << "px";
  } else if (&length == &style.z_index && !length.is_auto()) {
    out << length.px;
  } else if (length.keyword == kFactor) {
    out << length.px * style.text.font_size << "px";
  } else if (is_minimum && length.is_auto() &&
             !(element.parent && element.parent->style->is_flex())) {
    out << "0px";
  } else {
    write_length(out, length);
  }
}

}  // namespace

bool write_style(Buffer& out, Element& element, Str name) {
  const Property* property = find_property(name);
  if (!property) return false;
  const Style& style = *element.style;
  switch (property->type) {
    case Property::kKeyword:
      out << text_of(property->in<Keyword>(style));
      break;
    case Property::kLength:
    case Property::kLineHeight:
      write_any_length(out, element, property->in<Length>(style));
      break;
    case Property::kPixels:
    case Property::kFontSize:
      out << property->in<float>(style) << "px";
      break;
    case Property::kColor:
      write_color(out, property->in<Color>(style));
      break;
    case Property::kGradient:
      write_gradient(out, style.background_image);
      break;
    case Property::kShadows:
      write_shadows(out, style.box_shadow);
      break;
    case Property::kTransform:
      style.transform.empty() ? void(out << "none")
                              : features.print_transform(out, style, element.size);
      break;
    case Property::kRadius:
      write_radius(out, property->in<Radius>(style));
      break;
    case Property::kOrigin:
      out << style.transform_origin.axis[0].of(element.size.x) << "px "
          << style.transform_origin.axis[1].of(element.size.y) << "px";
      break;
    case Property::kList:
      write_list(out, *property, property->in<const Json*>(style));
      break;
    default:
      name == "text-decoration-line" ? write_lines(out, style.text_decoration_line)
                                     : void(out << property->in<float>(style));
  }
  return true;
}

}  // namespace morph::ui
