// Measures the memory's bandwidth.

layout(std430, binding = 1) restrict readonly buffer From { uvec4 from[]; };
layout(std430, binding = 2) restrict writeonly buffer To { uvec4 to[]; };

void copy()
{
    EACH(i, uint(to.length()))
        to[i] = from[i];
}
