#pragma once

#include <png.h>
#include <weft/error.h>

#include <csetjmp>
#include <cstdio>
#include <string>

#include "core/text.h"

namespace weft::detail {

/// Owns libpng's structures, silences its warnings and turns its errors into exceptions.
class PngSession {
public:
    enum class Direction { Read, Write };

    /// `context` starts each error message.
    PngSession(Direction direction, std::string context) : direction_{direction}, context_{std::move(context)} {
        const auto create = direction == Direction::Read ? png_create_read_struct : png_create_write_struct;
        png_ = create(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
        if (info_ == nullptr) {
            destroy();
            fail<FileError>(context_, "libpng did not start");
        }
        // Weft checks its own limits, and names them.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    ~PngSession() { destroy(); }
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;

    /// Calls `step(png, info)`. libpng leaves by longjmp, so `step` must hold nothing that has a destructor.
    void run(const auto& step) {
        if (setjmp(png_jmpbuf(png_)) != 0) fail<FileError>(context_, printable(cause_));
        step(png_, info_);
    }

private:
    [[noreturn]] static void onError(png_structp png, png_const_charp cause) {
        auto& self = *static_cast<PngSession*>(png_get_error_ptr(png));
        std::snprintf(self.cause_, sizeof self.cause_, "%s", cause);
        png_longjmp(png, 1);
    }

    void destroy() {
        if (direction_ == Direction::Read) {
            png_destroy_read_struct(&png_, &info_, nullptr);
        } else {
            png_destroy_write_struct(&png_, &info_);
        }
    }

    Direction direction_;
    std::string context_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    char cause_[200]{};
};

}  // namespace weft::detail
