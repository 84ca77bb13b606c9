#version 300 es
// Skins a vertex whose morphs are already applied, and finds the soft shadow on it.
#include "studio.glsl"
#include "hair.glsl"

uniform mat4 bones[BONE_COUNT];
uniform mat4 viewProjection;
uniform mat4 shadowMatrix;
uniform sampler2D shadowMap;
uniform float roughnessFactor;

in vec3 position;
in vec3 normal;
in vec4 tangent;
in vec2 uv;
in vec4 joints;
in vec4 weights;
in float occlusion;

#if defined(SKIN) && !defined(SHADOW)
uniform mat4 tints[2]; // for each mask, the logarithm of its colour and then its drain
in vec2 face;
in vec4 masks;
in vec4 moreMasks;
out vec2 vFace;
out vec3 vAcross;
out vec4 vTint;
#endif

out vec3 vPosition;
out vec3 vNormal;
out vec4 vTangent;
out vec2 vUv;
out float vOcclusion;
out float vShadow;
out vec4 vHairLight;

// The map holds the blurred mean and mean square of depth, which bound the share of light.
float keyShadow(vec3 place) {
    vec2 moments = textureLod(shadowMap, place.xy, 0.0).rg;
    float variance = max(moments.y - moments.x * moments.x, 0.0) + 2e-5;
    float behind = max(min(place.z, 1.0) - moments.x, 0.0);
    // A hand that reaches out of the map is in the light.
    float outside = smoothstep(0.47, 0.5, max(abs(place.x - 0.5), abs(place.y - 0.5)));
    return max(smoothstep(0.12, 1.0, variance / (variance + behind * behind)), outside);
}

void main() {
    // Most vertices follow one bone, and on a CPU each matrix that is fetched costs dearly.
    mat4 skin = mat4(0.0);
    vec4 joint = joints, weight = weights;
    do {
        skin += bones[int(joint.x)] * weight.x;
        joint = joint.yzwx;
        weight = vec4(weight.yzw, 0.0);
    } while (weight.x + weight.y + weight.z > 0.0);
    vec4 world = vec4((skin * vec4(position, 1.0)).xyz, 1.0);
    vPosition = world.xyz;
    vNormal = mat3(skin) * normal;
#ifdef EYE
    vTangent = vec4(skin[2].xyz, 1.0); // the line of sight
#else
    vTangent = vec4(mat3(skin) * tangent.xyz, tangent.w);
#endif
    vUv = uv;
    vOcclusion = occlusion;
#ifdef SHADOW
    gl_Position = shadowMatrix * world;
    gl_Position.z = max(gl_Position.z, -0.999); // what is nearer the light still casts
#else
    gl_Position = viewProjection * world;
    vShadow = keyShadow((shadowMatrix * vec4(world.xyz + vNormal * 0.004, 1.0)).xyz * 0.5 + 0.5);
#endif
#if defined(SKIN) && !defined(SHADOW)
    vFace = face;
    vAcross = cross(skin[1].xyz, vNormal);
    vAcross *= inversesqrt(dot(vAcross, vAcross) + 0.01);
    vec4 tint = tints[0] * masks + tints[1] * moreMasks;
    vTint = vec4(exp(tint.rgb), min(tint.a, 1.0));
#endif
#if defined(HAIR) && !defined(SHADOW)
    vec3 strand = cross(vTangent.xyz, vNormal) * tangent.w;
    vec3 toViewer = normalize(cameraPosition - vPosition);
    vHairLight = hairLight(strand, vNormal, toViewer, vShadow, occlusion, roughnessFactor);
#endif
}
