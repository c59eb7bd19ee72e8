#include "style/motion.h"

#include "optional.h"
#include "tree/document.h"

namespace morph::ui {

struct Transition {
  const Property* property;
  const Style *from, *to;
  const Style* reverse;  // going back to this value takes only as long as it has come
  double start, duration, shortened_to;
  const Json* easing;
};

struct Animation {
  Str name;
  double start, paused_at;
};

struct Motion {
  Vec<Transition> transitions;
  Vec<Animation> animations;
  bool was_hidden = false;
  double listed_at = -1;  // when it was last put in document.moving, which each tick empties
};

namespace {

const Json kNothing;

// item returns one entry of a list that repeats as often as is needed.
const Json& item(const Json* list, int index) {
  return list && !list->items.empty() ? list->at(index % list->items.size()) : kNothing;
}

double bezier(double a, double b, double s) {
  return 3 * s * (1 - s) * ((1 - s) * a + s * b) + s * s * s;
}

double ease(const Json& easing, double t) {
  if (const double steps = easing["steps"].number) {
    const Json& jump = easing["jump"];
    const double jumps = steps + jump.is("both") - jump.is("none");
    return fmin(floor(t * steps) + (jump.is("start") || jump.is("both")), jumps) / jumps;
  }
  double p[4] = {0.25, 0.1, 0.25, 1};
  for (int i = 0; i < 4 && !easing.null(); i++) p[i] = easing["curve"].at(i).number;
  if (t <= 0 || t >= 1 || (p[0] == p[1] && p[2] == p[3])) return t;
  double low = 0, high = 1;
  for (int i = 0; i < 40; i++) {
    const double middle = (low + high) / 2;
    (bezier(p[0], p[2], middle) < t ? low : high) = middle;
  }
  return bezier(p[1], p[3], low);
}

float lerp(float from, float to, float t) { return from + (to - from) * t; }

Length lerp(Length a, Length b, float t) {
  return {a.keyword, lerp(a.px, b.px, t), lerp(a.percent, b.percent, t), a.relative | b.relative};
}

// Colours mix with their alpha multiplied in, so that transparent adds no black.
Color lerp(Color a, Color b, float t) {
  const float alpha = clamp(lerp(a.a, b.a, t), 0, 1);
  const auto channel = [&](float x, float y) {
    return alpha > 0 ? clamp(lerp(x * a.a, y * b.a, t) / alpha, 0, 255) : 0;
  };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), alpha};
}

Vec<Shadow> lerp(const Vec<Shadow>& from, const Vec<Shadow>& to, float t) {
  Vec<Shadow> list;
  for (int i = 0; i < from.size() || i < to.size(); i++) {
    const Shadow a = i < from.size() ? from[i] : Shadow{}, b = i < to.size() ? to[i] : Shadow{};
    list.push({lerp(a.x, b.x, t), lerp(a.y, b.y, t), larger(0, lerp(a.blur, b.blur, t)),
               lerp(a.spread, b.spread, t), lerp(a.color, b.color, t), a.inset | b.inset});
  }
  return list;
}

bool interpolates(const Property& property, const Style& a, const Style& b) {
  switch (property.type) {
    case Property::kKeyword:
      return property.name == Str("visibility");
    case Property::kLength:
    case Property::kLineHeight:
      return property.in<Length>(a).keyword == property.in<Length>(b).keyword;
    case Property::kInteger:
      return property.name == Str("order");
    default:
      return property.type != Property::kGradient && property.type != Property::kList;
  }
}

void blend(const Property& p, const Style& a, const Style& b, float t, Point size, Style& to) {
  if (!interpolates(p, a, b)) return p.copy(to, t < 0.5 ? a : b);
  switch (p.type) {
    case Property::kKeyword:
      to.text.visibility = t <= 0 || p.same(a, b) ? a.text.visibility
                           : t >= 1               ? b.text.visibility
                                                  : kVisible;
      break;
    case Property::kLength:
    case Property::kLineHeight:
      p.in<Length>(to) = lerp(p.in<Length>(a), p.in<Length>(b), t);
      to.z_index.px = roundf(to.z_index.px);
      break;
    case Property::kColor:
      p.in<Color>(to) = lerp(p.in<Color>(a), p.in<Color>(b), t);
      break;
    case Property::kShadows:
      to.box_shadow = lerp(a.box_shadow, b.box_shadow, t);
      break;
    case Property::kTransform:
      if (features.blend_transforms)
        to.transform = features.blend_transforms(a.transform, b.transform, t, size);
      break;
    case Property::kRadius:
    case Property::kOrigin:
      for (size_t i = 0; i < p.size / sizeof(Length); i++) {
        (&p.in<Length>(to))[i] = lerp((&p.in<Length>(a))[i], (&p.in<Length>(b))[i], t);
      }
      break;
    default:
      const float n = lerp(p.in<float>(a), p.in<float>(b), t);
      p.in<float>(to) = p.type == Property::kInteger  ? roundf(n)
                        : p.flags & Property::kSigned ? n
                                                      : larger(n, 0);
  }
}

// covers reports whether a name in transition-property stands for a longhand.
bool covers(Str name, Str longhand) {
  if (name == "all" || name == longhand) return !longhand.starts_with("--");
  if (name == "inset")
    return longhand == "top" || longhand == "right" || longhand == "bottom" || longhand == "left";
  if (name == "gap") return longhand == "row-gap" || longhand == "column-gap";
  if (name == "transform" || longhand == "outline-offset" ||
      (name == "border" && longhand.ends_with("-radius")))
    return false;
  if (name.starts_with("border-") && longhand.starts_with("border-") &&
      longhand.ends_with(name.from(6)))
    return true;
  return longhand.size > name.size && longhand.starts_with(name) && longhand[name.size] == '-';
}

// entry_for returns the place of a property in the transition lists, or -1.
int entry_for(const Property& property, const Style& style) {
  if (!style.transition_property) return covers("all", property.name) ? 0 : -1;
  int index = style.transition_property->items.size() - 1;
  while (index >= 0 && !covers(style.transition_property->at(index).text, property.name)) index--;
  return index;
}

double progress(const Transition& t) {
  if (document.now < t.start) return 0;
  return ease(*t.easing, t.duration > 0 ? fmin((document.now - t.start) / t.duration, 1) : 1);
}

void start_transition(Element& element, const Property& property, const Style& before) {
  const Style& after = *element.base;
  Vec<Transition>& running = element.motion->transitions;
  Transition next = {&property, &before, &after, &before, 0, 0, 1, nullptr};
  for (const Transition& old : running) {
    if (old.property != &property) continue;
    Style* current = make<Style>(before);
    blend(property, *old.from, *old.to, progress(old), element.size, *current);
    next.from = next.reverse = current;
    if (property.same(*old.reverse, after)) {
      next.reverse = old.to;
      next.shortened_to = fmin(fabs(progress(old) * old.shortened_to + 1 - old.shortened_to), 1);
    }
  }
  running.remove_if([&](const Transition& old) { return old.property == &property; });
  const int entry = entry_for(property, after);
  if (entry < 0 || !interpolates(property, *next.from, after)) return;
  const double delay = item(after.transition.delay, entry).number;
  next.start = document.now + (delay < 0 ? delay * next.shortened_to : delay);
  next.duration = item(after.transition.duration, entry).number * next.shortened_to;
  next.easing = &item(after.transition.easing, entry);
  running.push(next);
}

void update_animations(Motion& motion, const Style& style) {
  const Vec<Animation> old = motion.animations.take();
  for (int i = 0; style.animation_name && i < style.animation_name->items.size(); i++) {
    Animation animation = {style.animation_name->at(i).text, document.now, kUnknown};
    for (const Animation& same : old) {
      if (same.name == animation.name) animation = same;
    }
    const bool pause = item(style.play_state, i).is("paused"), paused = known(animation.paused_at);
    if (paused && !pause) animation.start += document.now - animation.paused_at;
    if (paused != pause) animation.paused_at = pause ? document.now : kUnknown;
    motion.animations.push(animation);
  }
}

// Phase is where an animation is: its place in the keyframes, if it has any effect now.
struct Phase {
  double offset;
  bool applies, moving;
};

Phase phase_of(const Animation& animation, const Style& style, int i) {
  const bool paused = known(animation.paused_at);
  const double time = (paused ? animation.paused_at : document.now) - animation.start -
                      item(style.animation.delay, i).number;
  const double duration = item(style.animation.duration, i).number;
  const Json &times = item(style.iterations, i), &fill = item(style.fill_mode, i);
  const double count = times.null()           ? 1
                       : times.is("infinite") ? (duration > 0 ? kInfinity : 1)
                                              : times.number;
  const bool early = time < 0, late = !early && time >= duration * count;
  const double done = early ? 0 : late ? count : time / duration;
  const double turn = late && count > 0 ? ceil(done) - 1 : floor(done);
  const Json& direction = item(style.direction, i);
  const bool odd = fmod(turn, 2) != 0;
  const bool backwards =
      direction.is("reverse") || direction.is(odd ? "alternate" : "alternate-reverse");
  const bool fills = fill.is("both") || fill.is(early ? "backwards" : "forwards");
  return {backwards ? 1 - (done - turn) : done - turn, !(early || late) || fills, !late && !paused};
}

// apply_keyframes sets one property between the two frames around an offset. Where there is no
// frame at an end, the element's own value stands in.
void apply_keyframes(const Json& frames, const Property& property, double offset,
                     const Json* easing, const Element& element, const Style& parent,
                     Style& style) {
  const Json *before = nullptr, *after = nullptr;
  for (const Json& frame : frames) {
    if (frame["declarations"][property.name].null() || after) continue;
    const float at = frame["offset"].number;
    (at <= static_cast<float>(offset) && at < 1 ? before : after) = &frame;
  }
  Style a = style, b = style;
  if (before) {
    const Json& declarations = (*before)["declarations"];
    set_property(property, declarations[property.name], a, parent);
    if (const Json& own = declarations["animation-timing-function"].at(0); !own.null())
      easing = &own;
  }
  if (after) set_property(property, (*after)["declarations"][property.name], b, parent);
  const double from = before ? (*before)["offset"].number : 0,
               to = after ? (*after)["offset"].number : 1;
  blend(property, a, b, ease(*easing, fmax(0, (offset - from) / (to - from))), element.size, style);
}

// run_animations reports whether any will change the style later.
bool run_animations(const Element& element, const Style& parent, Style& style) {
  bool moving = false;
  for (int i = 0; i < element.motion->animations.size(); i++) {
    const Animation& animation = element.motion->animations[i];
    const Json& frames = document.plan->json["keyframes"][animation.name];
    const Phase phase = phase_of(animation, *element.base, i);
    moving = moving || (phase.moving && !frames.null());
    bool animated[kPropertyCount] = {};
    for (const Json& frame : frames) {
      for (const Json& value : frame["declarations"]) {
        animated[find_property(value.key) - kProperties] =
            phase.applies && !value.key.starts_with("animation");
      }
    }
    for (int p = 0; p < kPropertyCount; p++) {
      if (!animated[p] || style.important[p / 64] >> p % 64 & 1) continue;
      apply_keyframes(frames, kProperties[p], phase.offset,
                      &item(element.base->animation.easing, i), element, parent, style);
    }
  }
  return moving;
}

bool displayed(const Element* element) {
  while (element && element->base->display != kNone) element = element->parent;
  return !element;
}

}  // namespace

const Style* animate(Element& element, const Style* before, const Style& parent) {
  const Style& base = *element.base;
  const bool may_move =
      element.motion || base.animation_name || base.transition.duration || base.transition.delay;
  if (!may_move) return &base;
  if (!displayed(&element)) {
    element.motion = make<Motion>();
    element.motion->was_hidden = true;
    return &base;
  }
  if (!element.motion) element.motion = make<Motion>();
  Motion& motion = *element.motion;
  if (before && before != &base && before->display != kNone && !motion.was_hidden) {
    for (const Property& property : kProperties) {
      if (!property.same(*before, base)) start_transition(element, property, *before);
    }
  }
  motion.was_hidden = false;
  motion.transitions.remove_if([&](const Transition& t) {
    return document.now >= t.start + t.duration || entry_for(*t.property, base) < 0;
  });
  update_animations(motion, base);
  if (motion.transitions.empty() && motion.animations.empty()) return &base;

  Style* style = make<Style>(base);
  for (const Transition& t : motion.transitions) {
    blend(*t.property, *t.from, *t.to, progress(t), element.size, *style);
  }
  const bool moving = run_animations(element, parent, *style) || !motion.transitions.empty();
  finish_style(*style, parent);
  if (moving && motion.listed_at != document.now) document.moving.push(&element);
  if (moving) motion.listed_at = document.now;
  return style;
}

}  // namespace morph::ui
