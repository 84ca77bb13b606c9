#version 300 es
// The depth from the key light, and its square.
precision highp float;

uniform sampler2D albedoMap;

in vec2 vUv;
in vec3 vShadow;

out vec2 moments;

void main() {
#ifdef HAIR
    if (textureLod(albedoMap, vUv, 3.0).a < 0.6) discard;
#endif
    moments = vec2(vShadow.z, vShadow.z * vShadow.z);
}
