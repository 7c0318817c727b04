// Title -> Playing -> Ending -> Title, with menus pushed over the first two.
#pragma once

#include "menu.h"
#include "scene.h"

namespace wick {

/// A screen with the level behind it.
class LevelScreen : public GameState {
public:
    const World& world() const { return world_; }

    void pause() override;
    void resume() override { covered_ = false; }
    void draw(FrameDrawState& frame) override;

protected:
    LevelScreen(Game& game, World world) : game_{game}, world_{std::move(world)}, scene_{game} {}

    Game& game_;
    World world_;
    Scene scene_;
    bool covered_ = false;
};

class Title : public LevelScreen {
public:
    explicit Title(Game& game);

    void update(const Input& input) override;
    void draw(FrameDrawState& frame) override;
    void drawSprites(SpriteBatch& batch) override;

private:
    Menu menu_;
};

class Playing : public LevelScreen {
public:
    explicit Playing(Game& game) : LevelScreen{game, World{game}} {}

    void update(const Input& input) override;
    void draw(FrameDrawState& frame) override;
    void drawSprites(SpriteBatch& batch) override;
};

class Ending : public LevelScreen {
public:
    Ending(Game& game, World finished) : LevelScreen{game, std::move(finished)} {}

    void enter() override;
    void update(const Input& input) override;
    void drawSprites(SpriteBatch& batch) override;

private:
    bool scoreShown() const;

    int bestTicks_ = 0;
};

/// A menu over another screen. The menu button closes it.
class Popup : public GameState {
public:
    Popup(Menu menu, int width) : menu_{std::move(menu)}, width_{width} {}

    void pause() override { covered_ = true; }
    void resume() override { covered_ = false; }
    bool isOverlay() const override { return true; }
    void update(const Input& input) override;
    void drawSprites(SpriteBatch& batch) override;

private:
    Menu menu_;
    int width_;
    bool covered_ = false;
};

}  // namespace wick
