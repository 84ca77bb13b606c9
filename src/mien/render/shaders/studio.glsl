// The lights, and the film that every picture is taken on.
precision highp float;

uniform vec3 cameraPosition;
uniform vec3 keyDirection;

const vec3 KEY = vec3(1.00, 0.96, 0.90) * 1.08;
const vec3 FILL = vec3(0.90, 0.94, 1.00) * 0.2;
const vec3 FILL_DIRECTION = vec3(0.62, 0.06, 0.78);
const vec3 RIM = vec3(0.86, 0.92, 1.00) * 0.95;
const vec3 RIM_DIRECTION = vec3(0.68, 0.38, -0.63);
const vec3 SKY = vec3(0.25, 0.26, 0.28);
const vec3 GROUND = vec3(0.18, 0.15, 0.135);

float saturate(float x) { return clamp(x, 0.0, 1.0); }

vec3 ambient(vec3 n) { return mix(GROUND, SKY, n.y * 0.5 + 0.5); }

float wrapped(vec3 n, vec3 l, float wrap) { return saturate((dot(n, l) + wrap) / (1.0 + wrap)); }

vec3 matte(vec3 n, float shadow, float wrap, float open) {
    return KEY * wrapped(n, keyDirection, wrap) * shadow
         + (FILL * wrapped(n, FILL_DIRECTION, 0.3) + ambient(n)) * open
         + RIM * wrapped(n, RIM_DIRECTION, 0.0) * open * open;
}

// A gamma of 2.2, to within a level or two, without pow().
vec3 toLinear(vec3 c) { return c * c * (0.74 + 0.26 * c); }

vec3 develop(vec3 light) {
    vec3 x = light * (light * 1.35 + 0.42) / (light * (light * 1.27 + 0.62) + 0.42);
    vec3 root = sqrt(min(x, 1.0));
    return root * (0.76 + 0.24 * inversesqrt(max(root, 1e-4)) * (1.0 - 0.18 * (1.0 - root)));
}
