// Transitions and keyframe animations. Both are functions of the document's clock.
#pragma once

#include "tree/node.h"

namespace morph::ui {

// animate starts and stops what the change from `before` to the element's base style calls for,
// and returns its style at this instant. While that still moves, the element is in
// document.moving.
const Style* animate(Element& element, const Style* before, const Style& parent);

}  // namespace morph::ui
