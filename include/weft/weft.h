// All of Weft.
#pragma once

#include <weft/aseprite.h>
#include <weft/backend.h>
#include <weft/error.h>
#include <weft/frame.h>
#include <weft/gif.h>
#include <weft/graphics_device.h>
#include <weft/limits.h>
#include <weft/log.h>
#include <weft/map.h>
#include <weft/png.h>
#include <weft/renderer.h>
#include <weft/texture.h>
