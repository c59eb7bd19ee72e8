// Renderer2D: it places a scene's entities, sorts what they show, and turns that into triangles.
#include <algorithm>
#include <tuple>

#include "../commands.h"
#include "../texture.h"
#include "text.h"

namespace morph::graphics {

struct Renderer {
  Color clear_color = kBlack;
  Camera* camera = nullptr;
};

namespace {

constexpr double kPixelsPerUnit = 100;

using Polygon = std::vector<Point>;

void place_entities(Scene& scene) {
  for_each_descendant(scene.root, [](Entity& e) {
    const Affine local{e.heading * e.scale.x, e.heading.turned_left() * e.scale.y, e.position};
    e.world = e.parent->world.after(local);
  });
}

const Camera* first_primary_camera(Scene& scene) {
  const Camera* first = nullptr;
  for_each_descendant(scene.root, [&first](const Entity& e) {
    if (e.camera && e.camera->primary && (!first || e.serial < first->entity->serial)) {
      first = e.camera;
    }
  });
  return first;
}

// view_through returns the map from the world to pixels. A camera moves and turns with its entity,
// but only its zoom scales the picture.
Affine view_through(const Camera* camera, Size window) {
  Point eye{0, 0}, heading{1, 0};
  double scale = kPixelsPerUnit;
  if (camera) {
    eye = camera->entity->world.origin;
    scale *= camera->zoom;
    for (const Entity* e = camera->entity; e; e = e->parent) {
      heading = e->heading * heading.x + e->heading.turned_left() * heading.y;
    }
  }
  const Point x = Point{heading.x, -heading.y} * scale;
  Affine view{x, x.turned_left()};
  view.origin = Point{window.width / 2.0, window.height / 2.0} - view.linear(eye);
  return view;
}

struct Item {
  int64_t layer, order, serial;
  int kind;
  const Drawable* drawable;

  auto rank() const { return std::tie(layer, order, serial, kind); }
};

std::vector<Item> in_drawing_order(Scene& scene) {
  std::vector<Item> items;
  for_each_descendant(scene.root, [&items](const Entity& e) {
    for (int kind = 0; kind < Drawable::kKindCount; kind++) {
      if (const Drawable* d = e.drawables[kind]) {
        items.push_back({d->layer, d->order, e.serial, kind, d});
      }
    }
  });
  std::sort(items.begin(), items.end(),
            [](const Item& a, const Item& b) { return a.rank() < b.rank(); });
  return items;
}

void draw_sprite(Batch& batch, const Sprite& sprite, const Affine& to_pixels) {
  const Point size{sprite.size.x, sprite.size.y};
  const Point corner{-sprite.pivot.x * size.x, -sprite.pivot.y * size.y};
  const Point uv{double(sprite.flip_x), double(sprite.flip_y)};
  batch.paint(texture_name(sprite.texture), sprite.color);
  batch.quad(to_pixels, {corner, corner + size}, {uv, Point{1, 1} - uv});
}

Polygon corners_of(const Shape& shape, const Affine& to_pixels) {
  Polygon corners;
  if (shape.segments == 0) corners = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  for (int i = 0; i < shape.segments; i++)
    corners.push_back(direction(2 * M_PI * i / shape.segments));
  const Affine map = to_pixels.after(shape.placement);
  for (Point& corner : corners) corner = map(corner);
  return corners;
}

// inset returns a convex polygon with each side one pixel further in. It returns nothing if a side
// is nearer than that to the centre, as the polygon is then all outline.
Polygon inset(const Polygon& outer, Point centre) {
  Polygon inwards, inner;
  for (size_t i = 0; i < outer.size(); i++) {
    const Point side = outer[(i + 1) % outer.size()] - outer[i];
    const Point normal = side.turned_left() * (1 / side.length());
    const double distance = normal.dot(centre - outer[i]);
    if (!(std::abs(distance) > 1)) return {};
    inwards.push_back(distance > 0 ? normal : normal * -1);
  }
  Point before = inwards.back();
  for (size_t i = 0; i < outer.size(); before = inwards[i++]) {
    inner.push_back(outer[i] + (before + inwards[i]) * (1 / (1 + before.dot(inwards[i]))));
  }
  return inner;
}

// An outline is the outermost pixels of the filled shape. OpenGL's lines differ between drivers.
void draw_shape(Batch& batch, const Shape& shape, const Affine& to_pixels) {
  const Point centre = to_pixels(shape.placement.origin);
  const Polygon outer = corners_of(shape, to_pixels);
  const Polygon inner = shape.filled ? Polygon{} : inset(outer, centre);
  batch.paint(texture_name(nullptr), shape.color);
  for (size_t i = 0, before = outer.size() - 1; i < outer.size(); before = i++) {
    batch.triangle(outer[before], outer[i], inner.empty() ? centre : inner[i]);
    if (!inner.empty()) batch.triangle(outer[before], inner[i], inner[before]);
  }
}

void draw(Batch& batch, const Item& item, const Affine& view) {
  const Affine to_pixels = view.after(item.drawable->entity->world);
  switch (item.kind) {
    case Drawable::kSprite:
      return draw_sprite(batch, *static_cast<const Sprite*>(item.drawable), to_pixels);
    case Drawable::kShape:
      return draw_shape(batch, *static_cast<const Shape*>(item.drawable), to_pixels);
    default:
      const auto& text = *static_cast<const Text*>(item.drawable);
      const double em = text.size / kPixelsPerUnit;
      return draw_text(batch, text, to_pixels.after({{em, 0}, {0, em}}));
  }
}

}  // namespace

extern "C" {

Renderer* morph_graphics_renderer2d_create() { return new_collected<Renderer>(); }

void morph_graphics_renderer2d_set_clear_color(Renderer* renderer, const Color* color) {
  renderer->clear_color = *color;
}

void morph_graphics_renderer2d_set_camera(Renderer* renderer, Camera* camera) {
  renderer->camera = &attached(camera);
}

void morph_graphics_renderer2d_render(const Renderer* renderer, Scene* scene) {
  const Size window = frame_in_progress().size;
  const Camera* camera =
      renderer->camera ? &attached(renderer->camera) : first_primary_camera(*scene);
  place_entities(*scene);
  if (camera && camera->entity->scene != scene) place_entities(*camera->entity->scene);
  const Affine view = view_through(camera, window);
  clear(renderer->clear_color);
  Batch batch(window);
  for (const Item& item : in_drawing_order(*scene)) draw(batch, item, view);
  batch.flush();
  keep_alive(scene);
}

}  // extern "C"
}  // namespace morph::graphics
