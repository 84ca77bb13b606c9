#version 300 es
// A seamless studio wall and floor, with a pool of light where the actor stands.
#include "studio.glsl"

uniform vec3 pictureCentre;
uniform vec2 halfSize;

in vec2 vUv;

out vec4 colour;

float blot(vec2 offset) { return exp(-dot(offset, offset)); }

void main() {
    vec3 place = pictureCentre + vec3((vec2(vUv.x, 1.0 - vUv.y) * 2.0 - 1.0) * halfSize, 0.0);
    vec2 fromActor = (place.xy - vec2(cameraPosition.x, pictureCentre.y)) / halfSize.y;
    float glow = blot((fromActor - vec2(-0.15, 0.15)) * vec2(0.62, 0.7));
    vec3 light = mix(vec3(0.022, 0.029, 0.042), vec3(0.10, 0.12, 0.15), glow);

    vec3 ray = place - cameraPosition;
    vec2 ground = cameraPosition.xz + ray.xz * cameraPosition.y / max(-ray.y, 1e-3);
    // The floor curves up into the wall, about two metres behind the actor.
    float level = smoothstep(-2.9, -1.5, ground.y);
    vec3 pool = mix(vec3(0.04, 0.047, 0.06), vec3(0.2, 0.215, 0.24), blot(ground / vec2(1.7, 2.2)));
    light = mix(light, pool, level);
    float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    colour = vec4(develop(light) + grain / 255.0, 1.0);
}
