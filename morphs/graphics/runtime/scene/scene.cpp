// Scenes, entities and their parts.
#include "scene.h"

#include <utility>

namespace morph::graphics {
namespace {

constexpr int64_t kMostSegments = 65536;

void link(Entity& child, Entity& parent) {
  child.parent = &parent;
  child.next = std::exchange(parent.first_child, &child);
  if (child.next) child.next->previous = &child;
}

void unlink(Entity& child) {
  (child.previous ? child.previous->next : child.parent->first_child) = child.next;
  if (child.next) child.next->previous = child.previous;
  child.parent = child.previous = child.next = nullptr;
}

bool is_within(const Entity& entity, const Entity& ancestor) {
  if (!ancestor.first_child) return &entity == &ancestor;  // so that growing a chain is linear
  const Entity* at = &entity;
  while (at && at != &ancestor) at = at->parent;
  return at != nullptr;
}

Entity& member_of(const Scene* scene, Entity* entity) {
  if (alive(entity).scene != scene) refuse("entity is in another scene");
  return *entity;
}

template <class Part, class Slot>
Part* add(Entity& entity, Slot*& slot) {
  if (!slot) {
    slot = new_collected<Part>();
    slot->entity = &entity;
  }
  return static_cast<Part*>(slot);
}

template <class Part>
Part* add_drawable(Entity* entity) {
  return add<Part>(alive(entity), entity->drawables[Part::kKind]);
}

void set_figure(Shape* shape, int segments, const Affine& placement) {
  attached(shape).segments = segments;
  shape->placement = placement;
}

}  // namespace

extern "C" {

Scene* morph_graphics_scene_create() { return make_handle<Scene>(0); }

Entity* morph_graphics_scene_create_entity(Scene* scene, const String* name) {
  auto* entity = new_collected<Entity>();
  entity->scene = scene;
  entity->name = copy_string(name->data, name->size);
  entity->serial = scene->created++;
  link(*entity, scene->root);
  scene->by_name[{view_of(entity->name), entity->serial}] = entity;
  return entity;
}

Entity* morph_graphics_scene_find_entity(const Scene* scene, const String* name) {
  const auto found = scene->by_name.lower_bound({view_of(*name), 0});
  if (found == scene->by_name.end() || found->first.first != view_of(*name)) {
    refuse("no entity " + quoted(view_of(*name)));
  }
  Entity* entity = found->second;
  keep_alive(scene);
  return entity;
}

void morph_graphics_scene_destroy_entity(Scene* scene, Entity* entity) {
  const auto destroy = [scene](Entity& one) {
    scene->by_name.erase({view_of(one.name), one.serial});
    one.scene = nullptr;
  };
  destroy(member_of(scene, entity));
  for_each_descendant(*entity, destroy);
  unlink(*entity);
}

Entity* morph_graphics_entity_get_transform(Entity* entity) { return &alive(entity); }

Camera* morph_graphics_entity_add_camera2d(Entity* entity) {
  return add<Camera>(alive(entity), entity->camera);
}

Sprite* morph_graphics_entity_add_sprite_renderer2d(Entity* entity) {
  return add_drawable<Sprite>(entity);
}

Shape* morph_graphics_entity_add_shape_renderer2d(Entity* entity) {
  return add_drawable<Shape>(entity);
}

Text* morph_graphics_entity_add_text_renderer2d(Entity* entity) {
  return add_drawable<Text>(entity);
}

void morph_graphics_transform_set_position(Entity* entity, const Vector3* position) {
  alive(entity).position = {position->x, position->y};
}

void morph_graphics_transform_set_rotation(Entity* entity, const Vector3* rotation) {
  alive(entity).heading = direction(rotation->z);
}

void morph_graphics_transform_set_scale(Entity* entity, const Vector3* scale) {
  alive(entity).scale = {scale->x, scale->y};
}

void morph_graphics_transform_set_parent(Entity* entity, Entity* parent) {
  if (is_within(member_of(alive(entity).scene, parent), *entity)) refuse("parent cycle");
  unlink(*entity);
  link(*entity, *parent);
}

void morph_graphics_camera2d_set_zoom(Camera* camera, float zoom) { attached(camera).zoom = zoom; }

void morph_graphics_camera2d_set_primary(Camera* camera, int8_t primary) {
  attached(camera).primary = primary;
}

void morph_graphics_sprite_renderer2d_set_texture(Sprite* sprite, Texture* texture) {
  attached(sprite).texture = texture;
}

void morph_graphics_sprite_renderer2d_set_size(Sprite* sprite, const Vector2* size) {
  attached(sprite).size = *size;
}

void morph_graphics_sprite_renderer2d_set_pivot(Sprite* sprite, const Vector2* pivot) {
  attached(sprite).pivot = *pivot;
}

void morph_graphics_sprite_renderer2d_set_flip_x(Sprite* sprite, int8_t flip) {
  attached(sprite).flip_x = flip;
}

void morph_graphics_sprite_renderer2d_set_flip_y(Sprite* sprite, int8_t flip) {
  attached(sprite).flip_y = flip;
}

void morph_graphics_shape_renderer2d_set_rectangle(Shape* shape, const Vector2* size) {
  set_figure(shape, 0, {{size->x / 2, 0}, {0, size->y / 2}});
}

void morph_graphics_shape_renderer2d_set_circle(Shape* shape, float radius, int64_t segments) {
  if (segments < 3 || segments > kMostSegments) {
    refuse("a circle has 3 to " + std::to_string(kMostSegments) + " segments");
  }
  set_figure(shape, static_cast<int>(segments), {{radius, 0}, {0, radius}});
}

void morph_graphics_shape_renderer2d_set_line(Shape* shape, const Vector2* from, const Vector2* to,
                                              float thickness) {
  const Point start{from->x, from->y}, half = (Point{to->x, to->y} - start) * 0.5;
  const double length = half.length();
  const Point across = half.turned_left() * (length > 0 ? thickness / 2 / length : 0);
  set_figure(shape, 0, {half, across, start + half});
}

void morph_graphics_shape_renderer2d_set_filled(Shape* shape, int8_t filled) {
  attached(shape).filled = filled;
}

void morph_graphics_text_renderer2d_set_font(Text* text, Font* font) { attached(text).font = font; }

void morph_graphics_text_renderer2d_set_text(Text* text, const String* content) {
  attached(text).text = copy_string(content->data, content->size);
}

void morph_graphics_text_renderer2d_set_font_size(Text* text, float pixels) {
  attached(text).size = pixels;
}

void morph_graphics_text_renderer2d_set_alignment(Text* text, int64_t alignment) {
  if (alignment < 0 || alignment > 2) refuse("an alignment is 0, 1 or 2");
  attached(text).alignment = static_cast<int>(alignment);
}

#define DRAWABLE_SETTERS(object)                                                         \
  void morph_graphics_##object##_set_color(Drawable* drawable, const Color* color) {     \
    attached(drawable).color = *color;                                                   \
  }                                                                                      \
  void morph_graphics_##object##_set_sorting_layer(Drawable* drawable, int64_t layer) {  \
    attached(drawable).layer = layer;                                                    \
  }                                                                                      \
  void morph_graphics_##object##_set_order_in_layer(Drawable* drawable, int64_t order) { \
    attached(drawable).order = order;                                                    \
  }

DRAWABLE_SETTERS(sprite_renderer2d)
DRAWABLE_SETTERS(shape_renderer2d)
DRAWABLE_SETTERS(text_renderer2d)

}  // extern "C"
}  // namespace morph::graphics
