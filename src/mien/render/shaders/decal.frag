#version 300 es
// One of RELIEF, TEARS and SWEAT picks what is added to a sheet.
// Relief is (two slopes, depth of crease, vein). Water is (normal's x and y, cover, damp sheen).
precision highp float;

uniform sampler2D decal;
uniform sampler2D secondDecal;

in vec2 vUv;
out vec4 colour;

vec4 signedTexel(vec4 texel) { return (texel * 255.0 - 128.0) / 127.0; }

#if defined(RELIEF)
uniform vec4 gains;

void main() { colour = signedTexel(texture(decal, vUv)) * vec4(2.0, 2.0, 1.0, 1.0) * gains; }

#elif defined(TEARS)
uniform vec3 tears; // progress, wetness, and the phase of a drop that follows

const float RUN = 100.0;  // millimetres from black to white in the dynamics texture
const float REACH = 6.0;  // millimetres from a track's middle at which alpha falls to 0
const float DROP = 3.1;
const float TRACK = 1.9;

// Drops catch on the skin and go on.
float halting(float progress) { return progress + 0.021 * sin(progress * 12.0 * 3.14159); }

// Returns a drop's normal and cover, `behind` millimetres above its lowest point.
vec3 drop(vec2 across, float behind, float radius) {
    float along = behind / radius - 1.15;
    vec2 place = across / radius + vec2(0.0, along * (along > 0.0 ? 0.4 : 0.87));
    place.x *= 1.0 + 0.2 * max(along, 0.0);
    return vec3(place, smoothstep(1.08, 0.86, length(place)));
}

void main() {
    vec4 pattern = texture(decal, vUv);
    float time = texture(secondDecal, vUv).r;
    // The normals hold each track's cross-section, as a half pipe as wide as its reach.
    vec2 across = signedTexel(pattern).xy * REACH;
    float inside = smoothstep(0.0, 0.25, pattern.a);
    float behind = (halting(tears.x) - time) * RUN;
    vec2 side = across / TRACK;
    vec3 water = vec3(side * 0.8, 0.8 * smoothstep(1.15, 0.75, length(side)) * smoothstep(3.0, 6.0, behind));
    vec3 first = drop(across, behind, DROP);
    water = mix(water, vec3(first.xy, 1.0), first.z);
    vec3 next = drop(across, (halting(tears.z) * tears.x - time) * RUN, DROP * 0.9);
    water = mix(water, vec3(next.xy, 1.0), next.z * smoothstep(1.0, 0.9, tears.z));
    float damp = pattern.a * smoothstep(0.0, 12.0, behind);
    colour = vec4(vec3(water.xy, 1.0) * water.z * inside, damp) * tears.y;
}

#else
uniform vec3 sweat; // the share of the later keyframe, progress, and wetness

void main() {
    // Alpha is a smooth field that is a half at a bead's rim, so beads grow rather than fade in.
    vec4 pattern = mix(texture(decal, vUv), texture(secondDecal, vUv), sweat.x);
    float cover = smoothstep(0.42, 0.56, pattern.a);
    colour = vec4(vec3(signedTexel(pattern).xy, 1.0) * cover, min(pattern.a * 5.0, 1.0)) * sweat.z;
}
#endif
