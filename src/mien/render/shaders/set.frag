#version 300 es
// Furniture, or WALLS, or a floor of BOARDS, TILES or PLAIN. An OPEN floor fades into the studio.
#include "studio.glsl"

uniform highp sampler3D daylight;
uniform vec3 walls; // the left's x, the right's x, and the back's z
uniform vec3 lamp;
uniform vec3 lampLight;
uniform float opacity;
uniform vec3 pictureCentre;

in vec3 vPosition;
in vec3 vCell;
in vec3 vKey;
in vec3 vSky;
in vec3 vGlow;

out vec4 colour;

float chance(vec2 cell) { return fract(52.98 * fract(dot(cell, vec2(0.3671, 0.2584)) + cell.x * cell.y * 0.137)); }

// The share of a pixel that lines of a width cover, where they run along the whole numbers.
float seam(float across, float width) {
    float pixel = fwidth(across) + 1e-5;
    return saturate((0.5 * (width + pixel) - abs(fract(across + 0.5) - 0.5)) / pixel) * min(width / pixel, 1.0);
}

float pattern(vec2 place) {
#if defined(BOARDS)
    float across = place.x / 0.16, row = floor(across), along = place.y / 1.5;
    float start = fract(row * 0.382);
    float end = saturate(1.0 - abs(fract(along + start + 0.5) - 0.5) / (fwidth(along) + 0.004));
    return (0.88 + 0.24 * chance(vec2(row, floor(along + start)))) * (1.0 - 0.5 * seam(across, 0.04) - 0.15 * end);
#elif defined(TILES)
    vec2 tile = place / 0.6 + 0.5;
    return (0.95 + 0.1 * chance(floor(tile))) * (1.0 - 0.4 * max(seam(tile.x, 0.016), seam(tile.y, 0.024)));
#else
    return 1.0;
#endif
}

void main() {
    vec3 shares = textureLod(daylight, vCell, 0.0).rgb;
    float open = (0.3 + 0.7 * shares.g) * (0.3 + 0.7 * shares.b);
    vec3 light = vKey * shares.r * shares.b + vSky * open;
    float alpha = opacity;
#ifdef OPEN
    vec2 away = vPosition.xz - pictureCentre.xz;
    alpha *= 0.75 / (1.0 + dot(away, away) * dot(away, away) * 0.002);
    light *= 0.6;
#else
    vec3 toLamp = lamp - vPosition;
    float fall = 1.0 / (1.0 + 2.5 * dot(toLamp, toLamp));
    light += vSky * lampLight * fall * fall;
#endif
#ifdef SHELL
    // Light is scarce in corners: the sum of the three distances, less the greatest, is from the nearest.
    vec3 gaps = vec3(min(vPosition.x - walls.x, walls.y - vPosition.x), vPosition.y, vPosition.z - walls.z);
    float corner = gaps.x + gaps.y + gaps.z - max(gaps.x, max(gaps.y, gaps.z));
    light *= 1.0 - 0.3 / (1.0 + 5.0 * max(corner, 0.0));
#endif
#ifdef WALLS
    // They dim towards the ceiling, so that a face stands out against them.
    light *= 1.02 - 0.45 * smoothstep(0.8, 3.6, vPosition.y);
#endif
    float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    colour = vec4(develop(light * pattern(vPosition.xz) + vGlow) + grain / 255.0, alpha);
#ifdef OPEN
    colour.rgb *= alpha;
#endif
}
