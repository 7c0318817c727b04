// A game that says `using namespace weft` and has names of its own. Each use below would be ambiguous if Weft took the
// name, so Weft may use these only inside a nested namespace or a class.
#include "../check.h"

// A game's own headers declare Weft's classes in place of including them.
namespace weft {
class Animation;
class Camera;
class Font;
class GameEngine;
class GraphicsDevice;
class Image;
class Input;
class Map;
class Renderer;
class SpriteBatch;
class SpriteSheet;
class Texture2D;
struct FrameDrawState;
struct MapObject;
struct Sprite;
}  // namespace weft

using namespace weft;

struct Actor {};
struct App {};
struct Assets {};
struct Body {};
struct Box {};
struct Bullet {};
struct Coin {};
struct Color {};
struct Config {};
struct Dialogue {};
struct Door {};
struct Enemy {};
struct Entity {};
struct Game {};
struct Grid {};
struct Hero {};
struct Hit {};
struct Hud {};
struct Item {};
struct Level {};
struct Light {};
struct Menu {};
struct Music {};
struct Particle {};
struct Player {};
struct Random {};
struct Room {};
struct Scene {};
struct Sound {};
struct State {};
struct Tile {};
struct Timer {};
struct Torch {};
struct World {};
enum class Direction : std::uint8_t { Left, Right };

using GameTypes = std::tuple<Actor, App, Assets, Body, Box, Bullet, Coin, Color, Config, Dialogue, Direction, Door,
                             Enemy, Entity, Game, Grid, Hero, Hit, Hud, Item, Level, Light, Menu, Music, Particle,
                             Player, Random, Room, Scene, Sound, State, Tile, Timer, Torch, World>;

constexpr double pi = 3.14159;
constexpr double gravity = 0.5;
constexpr int tileSize = 16;
constexpr int score = 0;

constexpr Point lerp(Point from, Point to, double share) { return from + (to - from) * share; }
constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr double approach(double from, double to, double step) { return std::clamp(to, from - step, from + step); }
constexpr bool overlaps(const Rect& a, const Rect& b) { return a.overlaps(b); }
constexpr int update(Player) { return score; }
constexpr int draw(Player) { return tileSize; }

static_assert(lerp(Point{0, 0}, Point{4, 8}, gravity) == Point{2, 4} && dot(Point{1, 2}, Point{3, 4}) == 11);
static_assert(approach(0, pi, 1) == 1 && overlaps(Rect{0, 0, 2, 2}, Rect{1, 1, 2, 2}));
static_assert(update(Player{}) + draw(Player{}) == tileSize);
