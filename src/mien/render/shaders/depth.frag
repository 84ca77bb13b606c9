#version 300 es
// Leaves the picture clear, so that only the depth is drawn.
precision highp float;

out vec4 colour;

void main() { colour = vec4(0.0); }
