#version 300 es
// A rectangle on a sheet.
precision highp float;

uniform vec4 area; // two opposite corners

in vec2 corner;
out vec2 vUv;

void main() {
    vUv = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(mix(area.xy, area.zw, corner) * 2.0 - 1.0, 0.0, 1.0);
}
