#include "paint/picture.h"

#include <cairo.h>

#include <cstdio>
// jpeglib.h needs <cstdio> first.
#include <jpeglib.h>

#include "paint/painter.h"
#include "tree/document.h"

namespace morph::ui {
namespace {

Str from_base64(Str text) {
  Buffer bytes;
  uint32_t bits = 0;
  int count = 0;
  for (const char c : text) {
    if (c == '=') break;
    bits = bits << 6 | (c == '+'   ? 62
                        : c == '/' ? 63
                        : c <= '9' ? c - '0' + 52
                        : c <= 'Z' ? c - 'A'
                                   : c - 'a' + 26);
    if ((count += 6) >= 8) bytes << static_cast<char>(bits >> (count -= 8));
  }
  return bytes.str();
}

cairo_surface_t* decode_png(Str bytes) {
  const auto read = [](void* closure, unsigned char* to, unsigned size) {
    Str& rest = *static_cast<Str*>(closure);
    if (size > static_cast<unsigned>(rest.size)) return CAIRO_STATUS_READ_ERROR;
    std::memcpy(to, rest.data, size);
    rest = rest.from(size);
    return CAIRO_STATUS_SUCCESS;
  };
  return cairo_image_surface_create_from_png_stream(read, &bytes);
}

cairo_surface_t* decode_jpeg(Str bytes) {
  jpeg_decompress_struct jpeg;
  jpeg_error_mgr errors;
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data), bytes.size);
  jpeg_read_header(&jpeg, TRUE);
  jpeg.out_color_space = JCS_EXT_BGRA;
  jpeg_start_decompress(&jpeg);
  cairo_surface_t* surface =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, jpeg.output_width, jpeg.output_height);
  JSAMPROW row = cairo_image_surface_get_data(surface);
  for (; row && jpeg.output_scanline < jpeg.output_height;
       row += cairo_image_surface_get_stride(surface)) {
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_destroy_decompress(&jpeg);
  cairo_surface_mark_dirty(surface);
  return surface;
}

}  // namespace

const Picture* find_picture(Str source) {
  static Vec<Picture*> decoded;
  const Json& embedded = document.plan->json["images"][source];
  if (embedded.null()) return nullptr;
  for (Picture* picture : decoded) {
    if (picture->source != source) continue;
    // After a reload it is another plan's copy, and the file may have changed.
    if (picture->encoded.data != embedded.text.data && picture->encoded != embedded.text) break;
    picture->source = embedded.key;
    picture->encoded = embedded.text;
    return picture;
  }
  decoded.remove_if([&](const Picture* picture) { return picture->source == source; });
  const Str bytes = from_base64(embedded.text);
  cairo_surface_t* surface = bytes.starts_with("\x89PNG") ? decode_png(bytes) : decode_jpeg(bytes);
  if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
    fail((Buffer() << "cannot decode the image " << source).str().c_str());
  const Point size = {float(cairo_image_surface_get_width(surface)),
                      float(cairo_image_surface_get_height(surface))};
  const auto pixels = static_cast<size_t>(size.x * size.y);
  return decoded.push(make_handle<Picture>(4 * pixels, embedded.key, embedded.text, surface, size));
}

Picture::~Picture() { cairo_surface_destroy(surface); }

void paint_picture(const Painter& painter, const Item& item) {
  const Picture& picture = *item.element->picture;
  const Shape shape =
      shape_of(*item.style, painter.snapped(item.element->rect())).inside(item.element->chrome);
  if (shape.rect.empty()) return;
  painter.trace(shape);
  cairo_translate(painter.cairo, shape.rect.left, shape.rect.top);
  cairo_scale(painter.cairo, shape.rect.width() / picture.size.x,
              shape.rect.height() / picture.size.y);
  cairo_set_source_surface(painter.cairo, picture.surface, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(painter.cairo), CAIRO_EXTEND_PAD);
  cairo_fill(painter.cairo);
}

}  // namespace morph::ui
