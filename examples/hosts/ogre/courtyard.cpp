// Comets fall on a courtyard. Ogre draws all of it, and Mote runs the effects and their lights.
// Run it from this folder. `./courtyard PICTURE.png` writes one moment to that file, and quits.
#include "mote_ogre.h"

#include <OgreWindowEventUtilities.h>
#include <mote_compiler.h>

#include <cstdio>

namespace
{

constexpr float STEP = 1.0F / 60, COMET_GAP = 0.55F, PICTURE_TIME = 4.55F;
constexpr size_t LAMP_COUNT = 7; // with the moon, all that Ogre's fixed pipeline takes

template <typename Handle> using Owned = std::unique_ptr<Handle, void (*)(Handle *)>;

// ---- What any Ogre game has ---------------------------------------------------------------------

Ogre::RenderWindow *openWindow(Ogre::Root &root)
{
    root.loadPlugin(PLUGIN_FOLDER "/RenderSystem_GL");
    root.loadPlugin(PLUGIN_FOLDER "/Codec_STBI");
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    const Ogre::NameValuePairList options = {{"vsync", "true"}, {"FSAA", "4"}};
    Ogre::RenderWindow *window = root.createRenderWindow("Mote in Ogre", 800, 600, false, &options);
    OgreBites::WindowEventUtilities::_addRenderWindow(window);

    // Mote's scripts stay out of this folder, or Ogre would read them as its own.
    Ogre::ResourceGroupManager::getSingleton().addResourceLocation("media", "FileSystem");
    Ogre::ResourceGroupManager::getSingleton().initialiseAllResourceGroups();
    return window;
}

// Lighting is for each vertex, so each side is a fine grid.
void addSide(Ogre::SceneNode &node, const Ogre::Vector3 &normal, const Ogre::Vector3 &up,
             const Ogre::Vector3 &size)
{
    static Ogre::NameGenerator names("Side");
    const float width = size.absDotProduct(up.crossProduct(normal)),
                height = size.absDotProduct(up);
    const Ogre::MeshPtr mesh = Ogre::MeshManager::getSingleton().createPlane(
        names.generate(), Ogre::RGN_DEFAULT, Ogre::Plane(normal, size.absDotProduct(normal) / 2),
        width, height, int(4 * width) + 1, int(4 * height) + 1, true, 1, width / 3, height / 3, up);
    Ogre::Entity *side = node.getCreator()->createEntity(mesh);
    side->setMaterialName("Courtyard/Stone");
    node.attachObject(side);
}

void addBlock(Ogre::SceneManager &scene, const Ogre::Vector3 &foot, const Ogre::Vector3 &size)
{
    using Ogre::Vector3;
    Ogre::SceneNode &node =
        *scene.getRootSceneNode()->createChildSceneNode(foot + Vector3(0, size.y / 2, 0));
    addSide(node, Vector3::UNIT_Y, Vector3::UNIT_Z, size);
    for (const Vector3 &normal :
         {Vector3::UNIT_X, Vector3::UNIT_Z, -Vector3::UNIT_X, -Vector3::UNIT_Z})
        addSide(node, normal, Vector3::UNIT_Y, size);
}

void buildCourtyard(Ogre::SceneManager &scene, Ogre::RenderWindow &window)
{
    addBlock(scene, {0, -1, 0}, {44, 1, 44});
    addBlock(scene, {0, 0, 0}, {2.6F, 0.3F, 2.6F});
    addBlock(scene, {0, 0.3F, 0}, {1.4F, 0.6F, 1.4F});
    for (float x = -10.5F; x < 11; x += 3)
        addBlock(scene, {x, 0, -7}, {0.9F, 4.5F, 0.9F});
    addBlock(scene, {0, 4.5F, -7}, {23, 0.75F, 1.3F});
    addBlock(scene, {-2.6F, 0, 3.2F}, {0.9F, 2.25F, 0.9F});
    addBlock(scene, {5.2F, 0, 0.6F}, {0.9F, 3.75F, 0.9F});

    const Ogre::ColourValue night(0.03F, 0.04F, 0.08F);
    scene.setAmbientLight(Ogre::ColourValue(0.1F, 0.11F, 0.17F));
    scene.setFog(Ogre::FOG_LINEAR, night, 0, 14, 32);
    Ogre::Light *moon = scene.createLight();
    moon->setType(Ogre::Light::LT_DIRECTIONAL);
    moon->setDiffuseColour(0.1F, 0.12F, 0.2F);
    Ogre::SceneNode *sky = scene.getRootSceneNode()->createChildSceneNode();
    sky->attachObject(moon);
    sky->setDirection(Ogre::Vector3(-1, -2, -1).normalisedCopy());

    Ogre::Camera *camera = scene.createCamera("Eye");
    camera->setNearClipDistance(0.1F);
    camera->setAutoAspectRatio(true);
    Ogre::SceneNode *eye = scene.getRootSceneNode()->createChildSceneNode();
    eye->setPosition(2, 3.4F, 12);
    eye->attachObject(camera);
    eye->setFixedYawAxis(true);
    eye->lookAt({0, 2, 0}, Ogre::Node::TS_WORLD);
    window.addViewport(camera)->setBackgroundColour(night);
}

// ---- What Mote adds -----------------------------------------------------------------------------

class Show
{
  public:
    explicit Show(Ogre::SceneManager &scene)
    {
        mote_library_desc desc = {};
        desc.watch = true;
        mLibrary.reset(mote_library_create(&desc));
        // Mote reads the materials too, to know what may be joined and what must be sorted.
        mote_library_add_path(mLibrary.get(), "media");
        mote_library_load(mLibrary.get(), "courtyard.particle");
        mote_transform hearth = {};
        hearth.position[1] = 0.9F;
        play("Fire", hearth);

        mote_draw_list_set_order(mEffects.getDrawList(), MOTE_ORDER_BY_MATERIAL);
        scene.getRootSceneNode()->attachObject(&mEffects);
        for (Ogre::Light *&lamp : mLamps) {
            lamp = scene.createLight();
            scene.getRootSceneNode()->createChildSceneNode()->attachObject(lamp);
        }
    }

    void advance(float seconds)
    {
        mote_library_poll(mLibrary.get());
        while (const mote_diagnostic *problem = mote_library_next_diagnostic(mLibrary.get()))
            std::fputs(problem->text, stderr);
        for (mUntilComet -= seconds; mUntilComet < 0; mUntilComet += COMET_GAP)
            launchComet();
        mote_world_step(mWorld.get(), seconds);
        placeLamps();
    }

  private:
    mote_effect *play(const char *system, const mote_transform &where)
    {
        mote_program *program = mote_library_program(mLibrary.get(), system);
        return mote_world_get(mWorld.get(), mote_world_play(mWorld.get(), program, &where));
    }

    // The world retires each one when its last spark is out.
    void launchComet()
    {
        static const struct {
            float x, z, scale, tint[4];
        } comets[] = {{5.5F, -2, 1.2F, {0.35F, 0.7F, 1, 1}},
                      {-3.6F, 0.8F, 1, {1, 0.4F, 0.9F, 1}},
                      {2.4F, -4, 1.3F, {0.45F, 1, 0.6F, 1}},
                      {2.8F, 3, 0.7F, {1, 0.75F, 0.35F, 1}}};
        const auto &comet = comets[mCometCount++ % (sizeof comets / sizeof *comets)];
        mote_transform target = {};
        target.position[0] = comet.x;
        target.position[2] = comet.z;
        mote_effect *effect = play("Comet", target);
        mote_effect_set_scale(effect, comet.scale);
        mote_effect_set_tint(effect, comet.tint);
    }

    // The `renderer light` particles of the last frame light Ogre's own geometry.
    void placeLamps()
    {
        size_t count = 0;
        const mote_light *lights = mote_draw_list_lights(mEffects.getDrawList(), &count);
        for (size_t i = 0; i < LAMP_COUNT; i++) {
            mLamps[i]->setVisible(i < count);
            if (i >= count)
                continue;
            const mote_light &light = lights[i];
            mLamps[i]->getParentSceneNode()->setPosition(Ogre::Vector3(light.position));
            mLamps[i]->setDiffuseColour(light.colour[0], light.colour[1], light.colour[2]);
            mLamps[i]->setAttenuation(4 * light.radius, 1, 0, 9 / (light.radius * light.radius));
        }
    }

    Owned<mote_library> mLibrary{nullptr, mote_library_destroy};
    Owned<mote_world> mWorld{mote_world_create(nullptr), mote_world_destroy};
    MoteEffects mEffects{mWorld.get()};
    Ogre::Light *mLamps[LAMP_COUNT];
    float mUntilComet = 0;
    size_t mCometCount = 0;
};

void takePicture(Ogre::Root &root, Ogre::RenderWindow &window, Show &show, const char *path)
{
    for (int step = 0; step < int(PICTURE_TIME / STEP); step++)
        show.advance(STEP);
    root.renderOneFrame(); // finds the lights
    show.advance(STEP);
    window.update(false);
    window.writeContentsToFile(path);
}

void playUntilClosed(Ogre::Root &root, Ogre::RenderWindow &window, Show &show)
{
    for (Ogre::Timer clock; !window.isClosed(); OgreBites::WindowEventUtilities::messagePump()) {
        const float seconds = float(clock.getMicroseconds()) / 1e6F;
        clock.reset();
        show.advance(std::min(seconds, 0.1F));
        root.renderOneFrame();
    }
}

} // namespace

int main(int argc, char **argv)
{
    Ogre::LogManager logs;
    logs.createLog("ogre.log", true, false);
    try {
        Ogre::Root root("", "", "");
        Ogre::RenderWindow &window = *openWindow(root);
        Ogre::SceneManager &scene = *root.createSceneManager();
        buildCourtyard(scene, window);
        Show show(scene);
        if (argc > 1)
            takePicture(root, window, show, argv[1]);
        else
            playUntilClosed(root, window, show);
    } catch (const Ogre::Exception &error) {
        std::fprintf(stderr, "courtyard: %s\n", error.what());
        return 1;
    }
    return 0;
}
