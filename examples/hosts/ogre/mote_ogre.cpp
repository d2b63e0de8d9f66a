#include "mote_ogre.h"

#include <algorithm>
#include <cstddef>

namespace
{

// Mote's matrices are stored by columns, and Ogre's by rows.
mote_camera toMote(const Ogre::Camera &camera)
{
    mote_camera result;
    for (size_t i = 0; i < 16; i++) {
        result.view[i] = camera.getViewMatrix()[i % 4][i / 4];
        result.projection[i] = camera.getProjectionMatrix()[i % 4][i / 4];
    }
    return result;
}

// For the triangles of mote_batch_quads.
Ogre::HardwareIndexBufferSharedPtr makeIndices(size_t quads)
{
    std::vector<uint32_t> indices;
    for (uint32_t first = 0; first < 4 * quads; first += 4)
        for (uint32_t corner : {0, 2, 1, 1, 2, 3})
            indices.push_back(first + corner);
    auto buffer = Ogre::HardwareBufferManager::getSingleton().createIndexBuffer(
        Ogre::HardwareIndexBuffer::IT_32BIT, indices.size(), Ogre::HBU_GPU_ONLY);
    buffer->writeData(0, buffer->getSizeInBytes(), indices.data());
    return buffer;
}

} // namespace

// One batch, as something that Ogre can queue.
class MoteEffects::Quads : public Ogre::Renderable
{
  public:
    explicit Quads(const MoteEffects &owner) : mOwner(owner)
    {
        Ogre::VertexDeclaration &layout = *mVertices.vertexDeclaration;
        layout.addElement(0, offsetof(mote_vertex, position), Ogre::VET_FLOAT3, Ogre::VES_POSITION);
        layout.addElement(0, offsetof(mote_vertex, colour), Ogre::VET_UBYTE4_NORM,
                          Ogre::VES_DIFFUSE);
        layout.addElement(0, offsetof(mote_vertex, uv), Ogre::VET_FLOAT2,
                          Ogre::VES_TEXTURE_COORDINATES);
    }

    // False if there is nothing to draw, as with meshes.
    bool fill(const mote_batch &batch, const mote_camera &camera, float viewportHeight)
    {
        if (batch.mesh)
            return false;
        reserve(batch.count);
        const Ogre::HardwareBufferLockGuard lock(mVertices.vertexBufferBinding->getBuffer(0),
                                                 Ogre::HardwareBuffer::HBL_DISCARD);
        const size_t quads = mote_batch_quads(&batch, &camera, viewportHeight,
                                              static_cast<mote_vertex *>(lock.pData));
        mVertices.vertexCount = 4 * quads;
        mIndices.indexCount = 6 * quads;
        useMaterial(batch.material->name);
        return quads > 0;
    }

    void getRenderOperation(Ogre::RenderOperation &operation) override
    {
        operation.operationType = Ogre::RenderOperation::OT_TRIANGLE_LIST;
        operation.useIndexes = true;
        operation.vertexData = &mVertices;
        operation.indexData = &mIndices;
    }

    void getWorldTransforms(Ogre::Matrix4 *transform) const override
    {
        *transform = Ogre::Matrix4::IDENTITY;
    }

    const Ogre::MaterialPtr &getMaterial() const override
    {
        return mMaterial;
    }
    const Ogre::LightList &getLights() const override
    {
        return mOwner.queryLights();
    }
    Ogre::Real getSquaredViewDepth(const Ogre::Camera *) const override
    {
        return 0;
    }

  private:
    void reserve(size_t quads)
    {
        if (quads <= mCapacity)
            return;
        mCapacity = std::max(quads, 2 * mCapacity);
        mIndices.indexBuffer = makeIndices(mCapacity);
        mVertices.vertexBufferBinding->setBinding(
            0, Ogre::HardwareBufferManager::getSingleton().createVertexBuffer(
                   sizeof(mote_vertex), 4 * mCapacity, Ogre::HBU_CPU_TO_GPU));
    }

    // One that Ogre lacks is plain white, as it is for Ogre's own particles.
    void useMaterial(const char *name)
    {
        if (mMaterial && mMaterial->getName() == name)
            return;
        Ogre::MaterialManager &materials = Ogre::MaterialManager::getSingleton();
        mMaterial = materials.getByName(name);
        if (!mMaterial)
            mMaterial = materials.getDefaultMaterial(false);
        mMaterial->load();
    }

    const MoteEffects &mOwner;
    Ogre::VertexData mVertices;
    Ogre::IndexData mIndices;
    Ogre::MaterialPtr mMaterial;
    size_t mCapacity = 0;
};

MoteEffects::MoteEffects(mote_world *world)
    : mWorld(world), mList(mote_draw_list_create(nullptr), mote_draw_list_destroy)
{
    setCastShadows(false);
    setQueryFlags(0); // or its endless box would meet every ray
}

MoteEffects::~MoteEffects() = default;

mote_draw_list *MoteEffects::getDrawList() const
{
    return mList.get();
}

const Ogre::String &MoteEffects::getMovableType() const
{
    static const Ogre::String type = "MoteEffects";
    return type;
}

// Mote culls each effect by itself.
const Ogre::AxisAlignedBox &MoteEffects::getBoundingBox() const
{
    return Ogre::AxisAlignedBox::BOX_INFINITE;
}

Ogre::Real MoteEffects::getBoundingRadius() const
{
    return 0;
}

void MoteEffects::visitRenderables(Ogre::Renderable::Visitor *visitor, bool)
{
    for (size_t i = 0; i < mQuadsInUse; i++)
        visitor->visit(mQuads[i].get(), 0, false);
}

void MoteEffects::_notifyCurrentCamera(Ogre::Camera *camera)
{
    MovableObject::_notifyCurrentCamera(camera);
    mCamera = camera;
}

void MoteEffects::_updateRenderQueue(Ogre::RenderQueue *queue)
{
    const mote_camera camera = toMote(*mCamera);
    const float height = float(mCamera->getViewport()->getActualHeight());
    size_t count = 0;
    mote_effect *const *effects = mote_world_effects(mWorld, &count);
    mote_draw_list_build(mList.get(), effects, count, &camera);

    // Rising priorities keep the batches in order, after the rest of the queue's group.
    Ogre::ushort priority = Ogre::Renderable::DEFAULT_PRIORITY;
    mQuadsInUse = 0;
    for (size_t i = 0; const mote_batch *batch = mote_draw_list_batch(mList.get(), i); i++) {
        if (mQuadsInUse == mQuads.size())
            mQuads.push_back(std::make_unique<Quads>(*this));
        if (mQuads[mQuadsInUse]->fill(*batch, camera, height))
            queue->addRenderable(mQuads[mQuadsInUse++].get(), mRenderQueueID, ++priority);
    }
}
