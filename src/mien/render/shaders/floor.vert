#version 300 es
// The patch of floor that the actor's shadow can fall on.

uniform mat4 viewProjection;
uniform mat4 shadowMatrix;
uniform mat4 contactMatrix;
uniform vec3 feet;

in vec2 corner;

out vec2 vPlace;
out vec2 vFromFeet;
out vec2 vKey;
out vec2 vContact;

void main() {
    vec4 world = vec4(feet.x + corner.x, 0.0, feet.z + corner.y, 1.0);
    vPlace = world.xz;
    vFromFeet = corner;
    vKey = (shadowMatrix * world).xy * 0.5 + 0.5;
    vContact = (contactMatrix * world).xy * 0.5 + 0.5;
    gl_Position = viewProjection * world;
}
