// What a headless script can ask about the document.
#pragma once

#include "tree/node.h"

namespace morph::ui {

// Each returns the first such element in document order, or null.
Element* element_with_id(Str id);
Element* element_with_text(Str run);

// window_rect bounds the border box in the window. It is zero for what is not displayed.
Rect window_rect(const Element& element);

void write_rect(Buffer& out, const Element& element);
void write_visible_texts(Buffer& out);
void write_boxes(Buffer& out);

// write_style writes a longhand as getComputedStyle does, and reports whether there is one.
bool write_style(Buffer& out, Element& element, Str name);

}  // namespace morph::ui
