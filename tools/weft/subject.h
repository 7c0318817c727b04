// Any file that the command can show, behind one face: a picture, a sprite, a map or a world.
#pragma once

#include <weft/camera.h>

#include "command.h"

namespace weft::cli {

struct SubjectOptions {
    std::filesystem::path file{};
    /// Show only this frame of the animation, counted from 0.
    std::optional<int> frame{};
    /// The tag to play, of an Aseprite file or a packed sheet.
    std::string tag{};
    /// The LDtk level to show.
    std::string level{};
    /// Left out, transparent; but an LDtk level has its own colour.
    std::optional<Rgba8> background{};
    /// Use a Tiled map's own background colour too.
    bool mapBackground = false;
    bool parallax = false;
    /// Draw a Tiled map's text objects.
    bool text = false;
    /// Show the whole LDtk world that `level` is in or names.
    bool world = false;
    /// Left out, as `MapWorldData::depth`.
    std::optional<int> depth{};
};

/// FILE, `--frame`, `--tag`, `--level`, `--world`, `--depth`, `--text` and `--background`. `into` must last as long as
/// the command.
std::vector<Option> subjectOptions(SubjectOptions& into);

/// How long a frame is shown whose file does not say.
inline constexpr int stillMilliseconds = 100;
inline int shownFor(int milliseconds) { return milliseconds > 0 ? milliseconds : stillMilliseconds; }

class Subject {
public:
    virtual ~Subject() = default;

    /// The whole picture, in the pixels that a camera moves over.
    virtual IntRect bounds() const = 0;
    /// How long each frame of one loop lasts, in milliseconds. A still has one frame.
    virtual std::vector<int> durations() const = 0;
    /// Every file that it was read from, to watch for changes.
    virtual std::vector<std::filesystem::path> files() const = 0;
    /// Sets the background and adds its layers, all below z 0, as they are `milliseconds` into its looping animation.
    virtual void fill(FrameDrawState& frame, const Camera& camera, std::int64_t milliseconds) = 0;
};

enum class FileKind : std::uint8_t { Raster, Aseprite, PackedSheet, Map };

/// By content; or by name, if it is none of them, so that the right reader says what is wrong. Only the whole file
/// tells a packed sheet from a map.
FileKind kindOf(std::span<const std::uint8_t> bytes, const std::filesystem::path& file);
/// With its dot, in lower case.
std::string extensionOf(const std::filesystem::path& file);

/// The map of a Tiled world that has this name or path. Throws FileError.
std::filesystem::path fileOfLevel(const std::filesystem::path& world, std::string_view name);

/// Tells the kind of file by its content. Throws FileError, or UsageError for an option that the kind does not take.
std::unique_ptr<Subject> openSubject(Renderer& renderer, const SubjectOptions& options);

}  // namespace weft::cli
