#version 300 es
// Furniture, walls and floor, which stand in the world as they are.
#include "studio.glsl"

uniform mat4 viewProjection;
uniform vec3 gridCorner;
uniform vec3 gridExtent;
uniform float gridCell;

in vec3 position;
in vec3 normal;
in vec4 paint; // sRGB, and how much it glows

out vec3 vPosition;
out vec3 vCell;
out vec3 vKey;
out vec3 vSky;
out vec3 vGlow;

void main() {
    vec3 albedo = toLinear(paint.rgb) * 0.8;
    vec3 lit = albedo * (1.0 - paint.a);
    vKey = lit * KEY * wrapped(normal, keyDirection, 0.15) * 0.62;
    vSky = lit * (matte(normal, 0.0, 0.0, 0.75) + SKY * (0.55 + 0.35 * normal.y));
    vGlow = albedo * paint.a * 2.2;
    vPosition = position;
    // The light is read a little way off a surface, so that it does not shade itself.
    float off = position.y < 0.012 && normal.y > 0.9 ? 0.5 : 1.6;
    vCell = ((position + normal * gridCell * off - gridCorner) / gridExtent).xzy;
    gl_Position = viewProjection * vec4(position, 1.0);
}
