// Hair is many layers deep, so it is lit at its vertices and its pixels only read the strands.

// A strand throws light in a cone: a pale band, and beside it a wider one in the hair's colour.
float band(vec3 strand, vec3 n, vec3 h, float shift, float width) {
    float off = dot(normalize(strand + n * shift), h) / width;
    float falloff = 1.0 + off * off;
    return 1.0 / (falloff * falloff);
}

// Returns the light that the hair's colour multiplies, and then the white sheen.
vec4 hairLight(vec3 strand, vec3 n, vec3 v, float shadow, float open, float roughness) {
    float width = roughness * 0.42;
    vec3 h = normalize(v + keyDirection);
    float key = shadow * wrapped(n, keyDirection, 0.3) * open;
    float rim = band(strand, n, normalize(v + RIM_DIRECTION), 0.0, width * 2.0)
              * wrapped(n, RIM_DIRECTION, 0.3) * open;
    float inside = mix(0.45, 1.0, smoothstep(-0.6, 0.0, dot(n, v)));
    vec3 tinted = matte(n, (0.25 + 0.75 * shadow) * open, 0.5, open)
                + KEY * 1.3 * key * band(strand, n, h, 0.14, width * 1.8) + RIM * rim;
    return vec4(tinted, 0.085 * key * band(strand, n, h, -0.04, width) + 0.05 * rim) * inside;
}
