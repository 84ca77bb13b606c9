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
vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    vec3 fine = bumped(n);
    float roughness = texture(roughnessMap, vUv).g;
    // Red light travels furthest under the skin, so it reaches round into shadows and creases.
    vec3 wrap = vec3(0.3, 0.15, 0.11);
    vec3 key = clamp((dot(mix(n, fine, 0.3), keyDirection) + wrap) / (1.0 + wrap), 0.0, 1.0);
    key *= (0.62 + 0.38 * key) * mix(vec3(shadow), vec3(sqrt(shadow)), vec3(0.5, 0.1, 0.0));
    float open = vOcclusion;
    vec3 bounced = open * (1.0 + (1.0 - open) * vec3(0.9, 0.35, 0.2));
    float exposed = smoothstep(0.0, 0.45, open);
    float rim = smoothstep(0.55, 0.95, open);
    vec3 diffuse = KEY * key * exposed + RIM * wrapped(n, RIM_DIRECTION, 0.1) * rim * 0.6
                 + (FILL * wrapped(n, FILL_DIRECTION, 0.3) + ambient(n)) * bounced;
    float lobes = 0.8 * gloss(fine, v, keyDirection, roughness)
                + 0.25 * gloss(fine, v, keyDirection, roughness * 0.66);
    float grazing = 1.0 - saturate(dot(n, v));
    vec3 specular = KEY * lobes * shadow * exposed
                  + FILL * gloss(fine, v, FILL_DIRECTION, roughness) * open
                  + RIM * gloss(fine, v, RIM_DIRECTION, roughness + 0.1) * rim * 0.5
                  + SKY * (0.012 + 0.14 * grazing * grazing * grazing) * open * open;
    return albedo * diffuse + specular * saturate(2.2 - 2.0 * roughness);
}

#elif defined(EYE)
const float IRIS = 0.205; // its radius in texture space

vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    float iris = smoothstep(IRIS + 0.015, IRIS - 0.015, length(vUv - 0.5));
    // The iris is a shallow bowl under the cornea, so the side away from the light glows.
    vec3 sight = normalize(vTangent.xyz);
    vec3 inner = normalize(mix(n, sight * 2.6 - n * 1.6, iris));
    vec3 diffuse = KEY * wrapped(inner, keyDirection, 0.6) * (0.35 + 0.45 * shadow) * (1.0 + 0.2 * iris)
                 + FILL * wrapped(inner, FILL_DIRECTION, 0.5) + ambient(n) * 0.8;
    vec3 mirror = reflect(-v, n);
    float box = smoothstep(0.978, 0.99, dot(mirror, normalize(keyDirection + vec3(0.0, -0.22, 0.3))));
    float card = smoothstep(0.96, 0.995, dot(mirror, FILL_DIRECTION));
    return albedo * diffuse + vec3(2.6) * box + vec3(0.05) * card + SKY * 0.02;
}

#elif defined(FRINGE)
vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    return albedo * matte(v, shadow, 0.5, 0.8);
}

#elif defined(MOUTH)
vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    vec3 diffuse = KEY * wrapped(n, keyDirection, 0.5) * (0.22 + 0.5 * shadow)
                 + FILL * wrapped(n, FILL_DIRECTION, 0.5) + ambient(n) * vec3(1.0, 0.9, 0.82);
    vec3 specular = KEY * gloss(n, v, normalize(keyDirection + v), roughnessFactor) * 0.4;
    return (albedo * diffuse + specular) * vOcclusion * (0.15 + 0.85 * mouthOpen);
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
    vec2 uv = vUv;
#ifdef EYE
    // The cornea is a lens: look through it at an iris that lies deeper.
    vec3 sight = normalize(vTangent.xyz);
    vec3 side = normalize(cross(vec3(0.0, 1.0, 0.0), sight));
    float depth = saturate(1.0 - dot(uv - 0.5, uv - 0.5) / (IRIS * IRIS));
    uv -= vec2(dot(v, side), -dot(v, cross(sight, side))) * depth * 0.06;
#endif
    vec4 texel = texture(albedoMap, uv);
#if defined(VEIL)
    colour = texel;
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
