// Skin, with its wrinkles, its tint and the water on it.
uniform sampler2D reliefSheet;
uniform sampler2D waterSheet;

in vec2 vFace;
in vec3 vAcross;
in vec4 vTint;

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

// The tint multiplies what the skin scatters, so it paints neither shadows nor highlights.
vec3 tinted(vec3 albedo) {
    float light = dot(albedo, LUMINANCE);
    float dark = saturate(1.0 - 3.2 * light);
    albedo = mix(albedo, vec3(1.06, 1.0, 0.92) * light * (1.2 + 0.3 * dark), vTint.a * (1.0 - 0.25 * dark));
    // On dark skin a tint would only darken, so there it keeps more of its brightness.
    return albedo * vTint.rgb / mix(1.0, dot(vTint.rgb, LUMINANCE), 0.35 + 0.3 * dark);
}

#ifdef WET
// Water reflects strongly and scatters almost nothing. What colour it has is the skin seen
// through it: a lens that is dark towards the light and gathers it on the far side.
vec3 underWater(vec3 skin, vec4 water, vec3 n, vec3 up, vec3 v, float shadow) {
    vec2 dome = water.xy / max(water.z, 0.05);
    vec3 tilt = vAcross * dome.x + up * dome.y;
    float steep = saturate(dot(dome, dome));
    vec3 surface = normalize(n * sqrt(1.0 - 0.7 * steep) + tilt * 0.85);
    float towards = dot(tilt, keyDirection) + 0.25 * dome.y;
    vec3 through = skin * (0.8 - 0.5 * steep * smoothstep(-0.5, 0.3, towards) + 0.9 * smoothstep(-0.05, -0.6, towards));
    float key = smoothstep(0.915, 0.995, dot(surface, normalize(keyDirection + v)));
    float fill = smoothstep(0.93, 0.99, dot(surface, normalize(FILL_DIRECTION + v)));
    vec3 shine = KEY * (0.55 + 2.2 * skin.g) * key * key * (0.4 + 0.6 * shadow) + FILL * 1.2 * fill + SKY * 0.12;
    return mix(skin, through + shine * vOcclusion, saturate(water.z));
}
#endif

vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    vec4 relief = texture(reliefSheet, vFace);
    vec3 up = cross(n, vAcross);
    vec3 tilt = vAcross * relief.x + up * relief.y;
    vec3 fine = normalize(bumped(n) + tilt);
    vec3 soft = normalize(mix(n, fine, 0.3) + 0.55 * tilt);
    float roughness = texture(roughnessMap, vUv).g;
    // Dark skin has less light to lose, so its creases take more.
    float crease = clamp(relief.z * (1.0 + 0.9 * saturate(1.0 - 5.0 * albedo.g)), -0.1, 0.7);
    albedo = tinted(albedo) * (1.0 - crease * vec3(0.85, 1.15, 1.2)) * (1.0 - relief.w * vec3(1.25, 0.85, 0.45));
#ifdef WET
    vec4 water = texture(waterSheet, vFace);
    float damp = saturate(water.w);
    roughness = mix(roughness, 0.36, damp);
    albedo *= 1.0 - 0.08 * damp;
#endif
    // Red light travels furthest under the skin, so it reaches round into shadows and creases.
    vec3 wrap = vec3(0.3, 0.15, 0.11);
    vec3 key = clamp((dot(soft, keyDirection) + wrap) / (1.0 + wrap), 0.0, 1.0);
    key *= (0.62 + 0.38 * key) * mix(vec3(shadow), vec3(sqrt(shadow)), vec3(0.5, 0.1, 0.0));
    float open = vOcclusion;
    // Relief still shows where the key light does not reach, as the room is brighter on its side.
    vec3 bounced = open * (1.0 + (1.0 - open) * vec3(0.9, 0.35, 0.2)) * (1.0 + 0.7 * dot(tilt, keyDirection));
    float exposed = smoothstep(0.0, 0.45, open);
    float rim = smoothstep(0.55, 0.95, open);
    vec3 diffuse = KEY * key * exposed + RIM * wrapped(n, RIM_DIRECTION, 0.1) * rim * 0.6
                 + (FILL * wrapped(n, FILL_DIRECTION, 0.3) + ambient(soft)) * bounced;
    float lobes = 0.8 * gloss(fine, v, keyDirection, roughness)
                + 0.25 * gloss(fine, v, keyDirection, roughness * 0.66);
    float grazing = 1.0 - saturate(dot(n, v));
    vec3 specular = KEY * lobes * shadow * exposed
                  + FILL * gloss(fine, v, FILL_DIRECTION, roughness) * open
                  + RIM * gloss(fine, v, RIM_DIRECTION, roughness + 0.1) * rim * 0.5
                  + SKY * (0.012 + 0.14 * grazing * grazing * grazing) * open * open;
    vec3 light = albedo * diffuse + specular * saturate(2.2 - 2.0 * roughness - 2.0 * max(crease, 0.0));
#ifdef WET
    light = underWater(light, water, n, up, v, shadow);
#endif
    return light;
}
