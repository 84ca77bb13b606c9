#version 300 es
// The actor's shadow on the floor, as black with an alpha.
precision highp float;

uniform sampler2D shadowMap;
uniform sampler2D contactMap;
uniform vec3 keyDirection;
uniform vec3 walls; // the left's x, the right's x, and the back's z

in vec2 vPlace;
in vec2 vFromFeet;
in vec2 vKey;
in vec2 vContact;

out vec4 colour;

// The share of a blurred texel that the actor covers. The rest of it lies at a depth of 1.
float covered(vec2 place) {
    vec2 moments = textureLod(shadowMap, place, 0.0).rg;
    float mean = 1.0 - moments.x;
    return min(mean * mean / max(1.0 - 2.0 * moments.x + moments.y, 1e-4), 1.0);
}

// From 1 where a sole touches the floor, to 0 where there is nothing over it.
float nearness(vec2 place) { return 1.0 - textureLod(contactMap, place, 0.0).r; }

void main() {
    float along = dot(vFromFeet, -normalize(keyDirection.xz));
    // The light is broad, so its shadow is sharp at the feet, and spreads and fades from there.
    float spread = 0.004 + 0.022 * max(along, 0.0);
    float key = 0.0, around = 0.0;
    vec2 arm = vec2(1.0, 0.0);
    for (int i = 0; i < 7; i++) {
        float reach = sqrt((float(i) + 0.5) / 7.0);
        key += covered(vKey + arm * reach * spread);
        around += nearness(vContact + arm * reach * 0.07);
        arm = mat2(-0.737, 0.675, -0.675, -0.737) * arm; // the golden angle
    }
    key *= smoothstep(-0.55, -0.35, along) * (1.0 - smoothstep(0.0, 1.9, along)) / 7.0;
    float touching = smoothstep(0.0, 0.6, nearness(vContact));
    float lit = (1.0 - 0.42 * key) * (1.0 - 0.55 * around / 7.0) * (1.0 - 0.75 * touching);
    float indoors = step(walls.x, vPlace.x) * step(vPlace.x, walls.y) * step(walls.z, vPlace.y);
    colour = vec4(0.0, 0.0, 0.0, (1.0 - lit) * indoors);
}
