#version 300 es
// A seamless studio wall and floor, with the shadow that the actor casts where the feet are.
#include "studio.glsl"

uniform vec3 pictureCentre;
uniform vec2 halfSize;
uniform vec3 feet[2];

in vec2 vUv;

out vec4 colour;

float blot(vec2 offset) { return exp(-dot(offset, offset)); }

void main() {
    vec2 fromCentre = (vec2(vUv.x, 1.0 - vUv.y) * 2.0 - 1.0) * halfSize;
    float glow = blot((fromCentre / halfSize.y - vec2(-0.15, 0.15)) * vec2(0.62, 0.7));
    vec3 light = mix(vec3(0.022, 0.029, 0.042), vec3(0.10, 0.12, 0.15), glow);

    vec3 ray = pictureCentre + vec3(fromCentre, 0.0) - cameraPosition;
    vec2 ground = cameraPosition.xz + ray.xz * cameraPosition.y / max(-ray.y, 1e-3);
    vec2 middle = (feet[0].xz + feet[1].xz) * 0.5;
    light += vec3(0.06, 0.066, 0.076) * blot((ground - middle) / 1.35);
    vec2 away = -normalize(keyDirection.xz);
    float along = dot(ground - middle, away);
    float across = dot(ground - middle, vec2(away.y, -away.x));
    light *= 1.0 - 0.45 * blot(vec2((along - 0.2) / (along > 0.2 ? 0.9 : 0.3), across / (0.2 + 0.1 * abs(along))));
    for (int i = 0; i < 2; i++) {
        vec2 offset = ground - feet[i].xz;
        light *= 1.0 - 0.85 * blot(offset / vec2(0.075, 0.17)) ;
        light *= 1.0 - 0.3 * blot(offset / vec2(0.18, 0.3));
    }
    float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    colour = vec4(develop(light) + grain / 255.0, 1.0);
}
