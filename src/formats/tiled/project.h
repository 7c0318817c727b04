// Custom properties, and the classes of a Tiled project, which give their defaults. A map does not name its project,
// so one is looked for, and only once the map has named a class.
#pragma once

#include <list>

#include "formats/map/map_builder.h"

namespace weft::detail::tiled {

/// What may have a class, in the order of the names that a project has for them.
enum class ClassUse : std::uint8_t { Property, Map, Layer, Object, Tile, Tileset };

class Project {
public:
    /// `builder.map.project` says which, and is told of one that is found.
    explicit Project(MapBuilder& builder) : builder_{builder} {}

    /// Those that are saved with `owner`. Any that is of a class has all its members.
    Properties readProperties(Node owner);
    /// As JSON had them before version 1.2: one object of values and one of types.
    Properties readOldProperties(Node values, Node types);
    /// Appends the members of a class that `properties` lacks. A class that the project does not have has none.
    void addDefaults(Node where, Properties& properties, std::string_view className, ClassUse use);

private:
    /// A property, a member of a class or an item of a list, not yet read.
    struct Saved {
        std::string_view name;
        std::string_view type;
        /// The class or the enum, if it is of one.
        std::string_view customType;
        Node value;

        static Saved at(Node node);
    };
    struct Member {
        Saved saved;
        /// What reading it costs, beyond the properties that come of it.
        std::int64_t items;
    };
    using Class = std::map<std::string_view, Member>;

    const Class* findClass(Node where, std::string_view name, ClassUse use);
    void load(Node where);
    void listClasses(Node root);
    void loadObjectTypes(Node reference);
    const Class& readClass(const std::vector<Node>& members);
    Node open(const std::filesystem::path& path, Node reference);

    Property read(const Saved& saved);
    Properties readMembers(const Saved& saved);
    Property::Value readScalar(Node value, std::string_view type);

    MapBuilder& builder_;
    bool loaded_ = false;
    /// Classes are read from these at each use.
    std::vector<std::unique_ptr<const Document>> documents_;
    std::list<Class> classes_;
    std::map<std::pair<std::string_view, ClassUse>, const Class*> byName_;
    int depth_ = 0;
};

}  // namespace weft::detail::tiled
