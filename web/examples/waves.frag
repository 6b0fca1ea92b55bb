#version 450

// Change anything: it is compiled as you type.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  float wave = 0.0;
  for (int octave = 1; octave <= 3; octave++) {
    wave += sin(uv.x * 12.0 * octave) / octave;
  }
  if (uv.y > 0.5 + 0.15 * wave) {
    colour = vec4(0.1, 0.3, 0.7, 1.0);
  } else {
    colour = vec4(1.0, 0.5 + uv.y * 0.5, 0.4, 1.0);
  }
}
