// Draws a world of Mote's effects in an Ogre scene, with the Ogre materials that have the names of
// theirs. Copy this file and mote_ogre.cpp into your game.
#pragma once

#include <Ogre.h>
#include <mote.h>

#include <memory>
#include <vector>

// Attach it to any scene node: effects are in world space. Destroy it before Ogre's Root.
class MoteEffects : public Ogre::MovableObject
{
  public:
    // The world stays the game's to play in, step and destroy.
    explicit MoteEffects(mote_world *world);
    ~MoteEffects() override;

    // As it was built for the last camera. Use it to set the order, or to read the lights.
    mote_draw_list *getDrawList() const;

    const Ogre::String &getMovableType() const override;
    const Ogre::AxisAlignedBox &getBoundingBox() const override;
    Ogre::Real getBoundingRadius() const override;
    void visitRenderables(Ogre::Renderable::Visitor *visitor, bool debugRenderables) override;
    void _notifyCurrentCamera(Ogre::Camera *camera) override;
    void _updateRenderQueue(Ogre::RenderQueue *queue) override;

  private:
    class Quads;

    mote_world *mWorld;
    std::unique_ptr<mote_draw_list, void (*)(mote_draw_list *)> mList;
    const Ogre::Camera *mCamera = nullptr;
    std::vector<std::unique_ptr<Quads>> mQuads; // one for each batch, kept from frame to frame
    size_t mQuadsInUse = 0;
};
