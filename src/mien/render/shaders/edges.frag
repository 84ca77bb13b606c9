#version 300 es
// Anti-aliasing after the fact. At a jagged edge it follows the step to both of its ends, and
// blends across it by the share of this pixel that a straight line between them would cover.
precision highp float;

uniform sampler2D source;
uniform vec2 stride;

in vec2 vUv;

out vec4 colour;

float luma(vec3 c) { return dot(c, vec3(0.3, 0.55, 0.15)); }

float at(int x, int y) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(source, 0) - 1);
    return luma(texelFetch(source, pixel, 0).rgb);
}

// Returns how many pixels on the step ends, and how the brightness changes there.
vec2 endOfStep(vec2 from, vec2 along, float level, float contrast) {
    float distance = 0.0, change = 0.0;
    for (int i = 0; i < 9; i++) {
        distance += i < 4 ? 1.0 : float(i - 2);
        change = luma(textureLod(source, from + along * distance, 0.0).rgb) - level;
        if (abs(change) > 0.25 * contrast) break;
    }
    return vec2(distance - 0.5, change);
}

void main() {
    float here = at(0, 0);
    vec4 steps = vec4(at(1, 0), at(-1, 0), at(0, 1), at(0, -1)) - here;
    vec4 sizes = abs(steps);
    if (max(max(sizes.x, sizes.y), max(sizes.z, sizes.w)) < 0.045) discard;

    bool upright = abs(steps.x + steps.y) + sizes.x + sizes.y > abs(steps.z + steps.w) + sizes.z + sizes.w;
    vec2 pair = upright ? steps.xy : steps.zw;
    float way = abs(pair.x) >= abs(pair.y) ? 1.0 : -1.0;
    float jump = way > 0.0 ? pair.x : pair.y;
    vec2 across = (upright ? vec2(stride.x, 0.0) : vec2(0.0, stride.y)) * way;
    vec2 along = upright ? vec2(0.0, stride.y) : vec2(stride.x, 0.0);

    vec2 ahead = endOfStep(vUv + across * 0.5, along, here + jump * 0.5, abs(jump));
    vec2 behind = endOfStep(vUv + across * 0.5, -along, here + jump * 0.5, abs(jump));
    vec2 nearer = ahead.x < behind.x ? ahead : behind;
    float covered = nearer.y * jump > 0.0 ? 0.5 - nearer.x / (ahead.x + behind.x) : 0.0;
    // A step of one pixel is a diagonal, which the line halves.
    covered = max(covered, 0.2 * smoothstep(3.0, 1.0, ahead.x + behind.x));
    colour = textureLod(source, vUv + across * covered, 0.0);
}
