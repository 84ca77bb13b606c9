// The eyeball, and the veil over it that holds the lids' shadow and the wet line.
uniform float pupil;
uniform float welling;

#ifdef EYE
const float IRIS = 0.205; // radii in texture space
const float PAINTED_PUPIL = 0.075;

// The cornea is a lens: look through it at an iris that lies deeper, and stretches with the pupil.
vec2 throughCornea(vec3 v) {
    vec3 sight = normalize(vTangent.xyz);
    vec3 side = normalize(cross(vec3(0.0, 1.0, 0.0), sight));
    vec2 place = vUv - 0.5;
    float depth = saturate(1.0 - dot(place, place) / (IRIS * IRIS));
    place -= vec2(dot(v, side), -dot(v, cross(sight, side))) * depth * 0.06;
    float radius = max(length(place), 1e-4);
    float size = mix(0.04, 0.125, pupil);
    float painted = radius < size ? radius / size * PAINTED_PUPIL
                                  : mix(PAINTED_PUPIL, IRIS, (radius - size) / (IRIS - size));
    return 0.5 + place * (radius < IRIS ? painted / radius : 1.0);
}

vec3 shade(vec3 albedo, vec3 n, vec3 v, float shadow) {
    float radius = length(vUv - 0.5);
    float iris = smoothstep(IRIS + 0.015, IRIS - 0.015, radius);
    albedo *= mix(vec3(1.0), vec3(0.98, 0.5, 0.48), welling * (1.0 - iris) * (0.35 + 1.6 * radius));
    // The iris is a shallow bowl under the cornea, so the side away from the light glows.
    vec3 sight = normalize(vTangent.xyz);
    vec3 inner = normalize(mix(n, sight * 2.6 - n * 1.6, iris));
    vec3 diffuse = KEY * wrapped(inner, keyDirection, 0.6) * (0.35 + 0.45 * shadow) * (1.0 + 0.2 * iris)
                 + FILL * wrapped(inner, FILL_DIRECTION, 0.5) + ambient(n) * 0.8;
    vec3 mirror = reflect(-v, n);
    float box = smoothstep(0.978 - 0.02 * welling, 0.99, dot(mirror, normalize(keyDirection + vec3(0.0, -0.22, 0.3))));
    float card = smoothstep(0.96, 0.995, dot(mirror, FILL_DIRECTION));
    return albedo * diffuse + vec3(2.6) * box + vec3(0.05 + 0.7 * welling) * card + SKY * 0.02;
}

#else
// Water stands on the lower lid, and catches the light in broken stretches.
vec4 withWetLine(vec4 veil) {
    float level = 0.88 - 0.1 * welling;
    float line = smoothstep(0.06 + 0.07 * welling, 0.0, abs(vUv.y - level));
    float stretches = 0.6 + 0.4 * sin(vUv.x * 19.0 + 0.8);
    float shine = line * stretches * smoothstep(0.46, 0.28, abs(vUv.x - 0.5)) * (0.28 + 0.72 * welling);
    float cover = shine + veil.a * (1.0 - shine);
    return vec4(mix(veil.rgb, vec3(1.0, 0.97, 0.96), shine / max(cover, 1e-3)), cover);
}
#endif
