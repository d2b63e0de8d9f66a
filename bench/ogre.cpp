// Times a system in real Ogre:  ogre FILE SYSTEM INSTANCES WARM_UP_STEPS STEPS
//
// Prints nanoseconds of CPU time for each particle and step: first for the step with its bounds,
// then for that and the billboards' vertices. Each is the median of several batches.

#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreScriptCompiler.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

namespace
{

constexpr int BATCHES = 9;

// Ogre builds the vertices, and then has nothing to draw them with.
struct Discard : Ogre::RenderQueue::RenderableListener {
    bool renderableQueued(Ogre::Renderable *, Ogre::uint8, Ogre::ushort, Ogre::Technique **,
                          Ogre::RenderQueue *) override
    {
        return false;
    }
};

double nanoseconds()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e9 * double(now.tv_sec) + double(now.tv_nsec);
}

// Nothing here is freed: the process is short, and Ogre is slow to shut down.
Ogre::SceneManager *start_without_a_window(const char *script)
{
    (new Ogre::LogManager)->createLog("", true, false, true);
    auto *root = new Ogre::Root("", "", "");
    root->loadPlugin(PLUGIN_FOLDER "/Plugin_ParticleFX");
    new Ogre::DefaultHardwareBufferManager;
    new Ogre::DefaultTextureManager;
    if (!Ogre::ControllerManager::getSingletonPtr())
        new Ogre::ControllerManager;
    Ogre::ParticleSystemManager::getSingleton()._initialise();
    Ogre::MaterialManager::getSingleton().initialise();

    std::ifstream file(script);
    std::string text(std::istreambuf_iterator<char>(file), {});
    Ogre::DataStreamPtr stream =
        std::make_shared<Ogre::MemoryDataStream>(script, text.data(), text.size());
    Ogre::ScriptCompilerManager::getSingleton().parseScript(stream, Ogre::RGN_DEFAULT);
    return root->createSceneManager();
}

struct Scene {
    std::vector<Ogre::ParticleSystem *> systems;
    Ogre::Camera *camera;
    Ogre::RenderQueue queue;

    size_t step(bool draws)
    {
        size_t particles = 0;
        for (auto *system : systems) {
            system->_update(1.0F / 60);
            particles += system->getNumParticles();
        }
        for (size_t i = 0; draws && i < systems.size(); i++) {
            systems[i]->_notifyCurrentCamera(camera);
            systems[i]->_updateRenderQueue(&queue);
        }
        return particles;
    }

    double measure(long steps, bool draws)
    {
        std::vector<double> costs;
        for (int batch = 0; batch < BATCHES; batch++) {
            size_t particles = 0;
            const double start = nanoseconds();
            for (long i = batch; i < steps; i += BATCHES)
                particles += step(draws);
            costs.push_back((nanoseconds() - start) / double(particles));
        }
        std::sort(costs.begin(), costs.end());
        return costs[BATCHES / 2];
    }
};

} // namespace

int main(int argc, char **argv)
{
    if (argc != 6)
        return EXIT_FAILURE;
    Ogre::SceneManager *manager = start_without_a_window(argv[1]);
    Ogre::ParticleSystemManager::getSingleton().getTemplate(argv[2])->setMaterialName("BaseWhite");
    Scene scene;
    Discard discard;
    scene.queue.setRenderableListener(&discard);
    scene.camera = manager->createCamera("camera");
    manager->getRootSceneNode()
        ->createChildSceneNode(Ogre::Vector3(0, 200, 1000))
        ->attachObject(scene.camera);
    for (long i = std::stol(argv[3]); i > 0; i--) {
        scene.systems.push_back(manager->createParticleSystem(std::to_string(i), argv[2]));
        manager->getRootSceneNode()->createChildSceneNode()->attachObject(scene.systems.back());
    }
    for (long i = std::stol(argv[4]); i > 0; i--)
        scene.step(false);
    const double step = scene.measure(std::stol(argv[5]), false);
    const double drawn = scene.measure(std::stol(argv[5]), true);
    std::printf("%f %f\n", step, drawn);
    std::_Exit(std::fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
