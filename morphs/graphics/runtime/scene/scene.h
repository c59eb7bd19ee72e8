// A 2D scene is a tree of entities in collected memory. Links between them, and to their textures
// and fonts, are plain pointers, which the collector follows.
#pragma once

#include <map>

#include "../values.h"
#include "plane.h"

namespace morph::graphics {

struct Entity;
struct Font;
struct Scene;
struct Texture;

struct Camera {
  Entity* entity;
  float zoom = 1;
  bool primary = false;
};

// Drawable is what the three kinds of renderer share.
struct Drawable {
  enum Kind { kSprite, kShape, kText, kKindCount };

  Entity* entity = nullptr;
  Color color{1, 1, 1, 1};
  int64_t layer = 0, order = 0;
};

struct Sprite : Drawable {
  static constexpr Kind kKind = kSprite;

  Texture* texture = nullptr;
  Vector2 size{1, 1}, pivot{0.5f, 0.5f};
  bool flip_x = false, flip_y = false;
};

// Shape is a figure that spans -1 to 1, and the map that places it.
struct Shape : Drawable {
  static constexpr Kind kKind = kShape;

  int segments = 0;  // of a circle; 0 for a square
  Affine placement{{0.5, 0}, {0, 0.5}};
  bool filled = true;
};

struct Text : Drawable {
  static constexpr Kind kKind = kText;

  Font* font = nullptr;
  String text{};
  float size = 32;
  int alignment = 0;  // how many halves of a line lie left of the entity
};

// An Entity is also what programs hold as its Transform.
struct Entity {
  Scene* scene = nullptr;  // null once destroyed
  String name{};
  int64_t serial = 0;  // in order of creation
  Entity *parent = nullptr, *first_child = nullptr, *previous = nullptr, *next = nullptr;

  Point position{0, 0}, scale{1, 1};
  Point heading{1, 0};  // where its rotation turns the x axis
  Affine world;         // as of the last Render

  Camera* camera = nullptr;
  Drawable* drawables[Drawable::kKindCount] = {};
};

struct Scene {
  Entity root;  // the parent of those that have none
  int64_t created = 0;
  std::map<std::pair<std::string_view, int64_t>, Entity*> by_name;  // and then by serial
};

// for_each_descendant visits parents before their children, and needs no stack.
template <class Visit>
void for_each_descendant(Entity& top, Visit visit) {
  for (Entity* at = top.first_child; at;) {
    visit(*at);
    if (at->first_child) {
      at = at->first_child;
      continue;
    }
    while (at != &top && !at->next) at = at->parent;
    at = at == &top ? nullptr : at->next;
  }
}

inline Entity& alive(Entity* entity) {
  if (!entity->scene) refuse("entity was destroyed");
  return *entity;
}

// attached returns a camera or renderer whose entity is alive.
template <class Part>
Part& attached(Part* part) {
  alive(part->entity);
  return *part;
}

template <class T>
T* new_collected() {
  return new (allocate(sizeof(T))) T{};
}

}  // namespace morph::graphics
