// Both libraries report an error by longjmp. So each decoder keeps its state in an object, and the
// function that calls setjmp has no local that needs a destructor.
#include "image.h"

#include <csetjmp>
#include <cstdio>
// jpeglib.h needs <cstdio> first.
#include <jerror.h>
#include <jpeglib.h>
#include <png.h>

namespace morph::graphics {
namespace {

Image blank_image(uint32_t width, uint32_t height) {
  constexpr uint32_t kLargestSide = 16384;
  if (width > kLargestSide || height > kLargestSide) {
    throw BadFile{"an image may have at most " + std::to_string(kLargestSide) + " pixels a side"};
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes) : rest_(bytes) {}
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image decode() {
    png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
    if (!png_ || !(info_ = png_create_info_struct(png_))) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_))) throw BadFile{error_};
    png_set_read_fn(png_, this, read);
    png_read_info(png_, info_);
    image_ = blank_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; pass++) {
      for (int y = 0; y < image_.height; y++) png_read_row(png_, image_.row_from_top(y), nullptr);
    }
    png_read_end(png_, nullptr);
    return std::move(image_);
  }

 private:
  static void fail(png_structp png, const char* message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  static void read(png_structp png, png_bytep to, size_t size) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "the file is cut short");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), size));
  }

  std::string_view rest_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  std::string error_;
  Image image_;
};

class JpegDecoder {
 public:
  explicit JpegDecoder(std::string_view bytes) : bytes_(bytes) {}
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

  Image decode() {
    jpeg_.client_data = this;
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = fail;
    errors_.emit_message = warn;
    if (setjmp(failed_)) throw BadFile{error_};
    jpeg_create_decompress(&jpeg_);
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
    jpeg_read_header(&jpeg_, TRUE);
    if (jpeg_.num_components == 4) throw BadFile{"the JPEG is CMYK; save it as RGB"};
    image_ = blank_image(jpeg_.image_width, jpeg_.image_height);
    jpeg_.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg_);
    for (int y = 0; y < image_.height; y++) {
      JSAMPROW row = image_.row_from_top(y);
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    jpeg_finish_decompress(&jpeg_);
    return std::move(image_);
  }

 private:
  static void fail(j_common_ptr jpeg) {
    auto* decoder = static_cast<JpegDecoder*>(jpeg->client_data);
    jpeg->err->format_message(jpeg, decoder->error_);
    std::longjmp(decoder->failed_, 1);
  }

  // After a warning, the library would make up the pixels that it could not read. These few are
  // only about odd headers, which some cameras write.
  static void warn(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless =
        code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) fail(jpeg);
  }

  std::string_view bytes_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf failed_;
  char error_[JMSG_LENGTH_MAX] = "";
  Image image_;
};

}  // namespace

Image decode_image(std::string_view bytes) {
  if (starts_with(bytes, "\x89PNG")) return PngDecoder(bytes).decode();
  if (starts_with(bytes, "\xFF\xD8")) return JpegDecoder(bytes).decode();
  throw BadFile{"not a PNG or JPEG image"};
}

bool write_png(const Image& image, std::string_view path) {
  if (path.find('\0') != path.npos) return false;
  std::FILE* file = std::fopen(std::string(path).c_str(), "wbe");
  if (!file) return false;
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = image.width;
  header.height = image.height;
  header.format = PNG_FORMAT_RGBA;
  const auto upwards = -static_cast<png_int_32>(image.row_size());
  const bool written =
      png_image_write_to_stdio(&header, file, 0, &image.pixels[0], upwards, nullptr);
  return std::fclose(file) == 0 && written;
}

}  // namespace morph::graphics
