#version 300 es
// One of SKIN, EYE, HAIR, FRINGE, CLOTH, MOUTH and VEIL picks the material.
#include "studio.glsl"

uniform sampler2D albedoMap;
uniform sampler2D normalMap;
uniform sampler2D roughnessMap;
uniform float roughnessFactor;
uniform float mouthOpen;

in vec3 vPosition;
in vec3 vNormal;
in vec4 vTangent;
in vec2 vUv;
in float vOcclusion;
in float vShadow;
in vec4 vHairLight;

out vec4 colour;

// GGX with Kelemen's visibility term, times the cosine, for a surface that reflects 3% head on.
float gloss(vec3 n, vec3 v, vec3 l, float roughness) {
    vec3 h = normalize(v + l);
    float a2 = roughness * roughness * roughness * roughness;
    float nh = saturate(dot(n, h));
    float d = nh * nh * (a2 - 1.0) + 1.0;
    float lh = max(dot(l, h), 0.3);
    float edge = (1.0 - lh) * (1.0 - lh);
    float fresnel = 0.03 + 0.97 * edge * edge * (1.0 - lh);
    return a2 / (d * d) * fresnel * 0.25 / (lh * lh) * saturate(dot(n, l));
}

vec3 bumped(vec3 n) {
#ifdef NORMAL_MAP
    vec3 bump = texture(normalMap, vUv).xyz * 2.0 - 1.0;
    return normalize(vTangent.xyz * bump.x + cross(n, vTangent.xyz) * vTangent.w * bump.y + n * bump.z);
#else
    return n;
#endif
}

#if defined(SKIN)
#include "skin.glsl"

#elif defined(EYE) || defined(VEIL)
#include "eye.glsl"

#elif defined(FRINGE)
vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    return albedo * matte(v, shadow, 0.5, 0.8);
}

#elif defined(MOUTH)
vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    vec3 diffuse = KEY * wrapped(n, keyDirection, 0.5) * (0.22 + 0.5 * shadow)
                 + FILL * wrapped(n, FILL_DIRECTION, 0.5) + ambient(n) * vec3(1.0, 0.9, 0.82);
    vec3 specular = KEY * gloss(n, v, normalize(keyDirection + v), roughnessFactor) * 0.4;
    // What light reaches the back of the mouth has bounced off red walls.
    vec3 open = vOcclusion * (1.0 + (1.0 - vOcclusion) * vec3(0.45, 0.1, -0.05));
    return (albedo * diffuse + specular) * open * (0.15 + 0.85 * mouthOpen);
}

#else
vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    n = bumped(n);
    float grazing = 1.0 - saturate(dot(n, v));
    vec3 nap = (albedo * 0.5 + 0.02) * grazing * grazing * roughnessFactor;
    return (albedo + nap) * matte(n, shadow, 0.15, vOcclusion) * 0.9
         + KEY * gloss(n, v, keyDirection, roughnessFactor) * shadow;
}
#endif

void main() {
    vec3 v = normalize(cameraPosition - vPosition);
#ifdef EYE
    vec4 texel = texture(albedoMap, throughCornea(v));
#else
    vec4 texel = texture(albedoMap, vUv);
#endif
#if defined(VEIL)
    colour = withWetLine(texel);
#elif defined(HAIR)
    vec3 albedo = texel.rgb * texel.rgb * 0.8;
    colour = vec4(develop(albedo * vHairLight.rgb + vHairLight.w * texel.r * 2.5), texel.a);
#else
    vec3 n = normalize(vNormal);
#ifdef CLOTH
    if (!gl_FrontFacing) { n = -n; texel.rgb *= 0.6; }
#endif
    colour = vec4(develop(shade(toLinear(texel.rgb), n, v, saturate(vShadow))), texel.a);
#endif
}
