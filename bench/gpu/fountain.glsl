// The fountain, after ring.glsl. Its colour follows from its age, and so is left to the drawing.

void launch(out vec3 position, out vec3 velocity)
{
    position = vec3(0.0);
    velocity = random_in_cone(cos(radians(20.0))) * random(250.0, 350.0);
}

void accelerate(uint slot, vec3 position, inout vec3 velocity)
{
    velocity.y -= 250.0 * dt;
    velocities[slot + capacity] = velocity.y;
}
