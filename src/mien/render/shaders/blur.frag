#version 300 es
// Half of a separable blur, which softens the shadow.
precision highp float;

uniform sampler2D source;
uniform vec2 stride;

in vec2 vUv;

out vec2 moments;

vec2 pair(float texels) {
    return textureLod(source, vUv + stride * texels, 0.0).rg
         + textureLod(source, vUv - stride * texels, 0.0).rg;
}

void main() {
    moments = 0.33 * pair(0.65) + 0.17 * pair(2.35);
}
