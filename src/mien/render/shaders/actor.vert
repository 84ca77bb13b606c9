#version 300 es
// Skins a vertex whose morphs are already applied.

uniform mat4 bones[BONE_COUNT];
uniform mat4 viewProjection;
uniform mat4 shadowMatrix;

in vec3 position;
in vec3 normal;
in vec4 tangent;
in vec2 uv;
in vec4 joints;
in vec4 weights;
in float occlusion;

out vec3 vPosition;
out vec3 vNormal;
out vec4 vTangent;
out vec2 vUv;
out float vOcclusion;
out vec3 vShadow;

void main() {
    mat4 skin = bones[int(joints.x)] * weights.x + bones[int(joints.y)] * weights.y
              + bones[int(joints.z)] * weights.z + bones[int(joints.w)] * weights.w;
    vec4 world = skin * vec4(position, 1.0);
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
    vShadow = gl_Position.xyz * 0.5 + 0.5;
#else
    gl_Position = viewProjection * world;
    vShadow = (shadowMatrix * vec4(world.xyz + vNormal * 0.003, 1.0)).xyz * 0.5 + 0.5;
#endif
}
