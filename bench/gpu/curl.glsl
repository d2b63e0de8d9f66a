// Curl noise, after ring.glsl. It is the prelude's field: the cross product of the gradients of two
// gradient noises, which share their lattice points' hashes.

const uvec3 LATTICE = uvec3(501125321u, 1136930381u, 1720413743u);

// For each noise, a gradient and then a height.
mat2x4 planes_at(uint point, vec3 offset)
{
    uint hash = scramble(point);
    vec3 first = vec3(uvec3(hash) >> uvec3(0, 5, 10) & 31u) * (2.0 / 31.0) - 1.0;
    vec3 second = vec3(uvec3(hash) >> uvec3(15, 20, 25) & 31u) * (2.0 / 31.0) - 1.0;
    return mat2x4(first, dot(first, offset), second, dot(second, offset));
}

mat2x4 blend(mat2x4 a, mat2x4 b, float t, int axis)
{
    mat2x4 change = b - a;
    mat2x4 blended = a + change * (t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    float slope = 30.0 * t * t * (t - 1.0) * (t - 1.0);
    blended[0][axis] += change[0].w * slope;
    blended[1][axis] += change[1].w * slope;
    return blended;
}

mat2x4 along_x(uint point, vec3 offset)
{
    return blend(planes_at(point, offset), planes_at(point + LATTICE.x, offset - vec3(1, 0, 0)), offset.x, 0);
}

mat2x4 along_y(uint point, vec3 offset)
{
    return blend(along_x(point, offset), along_x(point + LATTICE.y, offset - vec3(0, 1, 0)), offset.y, 1);
}

vec3 curl(vec3 place)
{
    place += vec3(0.3183, 0.5772, 0.7071);
    vec3 offset = fract(place);
    uvec3 terms = uvec3(ivec3(floor(place))) * LATTICE;
    uint point = terms.x + terms.y + terms.z;
    mat2x4 noises = blend(along_y(point, offset), along_y(point + LATTICE.z, offset - vec3(0, 0, 1)), offset.z, 2);
    return cross(noises[0].xyz, noises[1].xyz) * 2.0;
}

void launch(out vec3 position, out vec3 velocity)
{
    position = random_in_cube(400.0);
    velocity = vec3(0.0);
}

void accelerate(uint slot, vec3 position, inout vec3 velocity)
{
    velocity += (curl(position / 40.0) * 200.0 - velocity) * dt;
    STORE(velocities, slot, velocity);
}
