import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { reflected, shader } from "../reflect/support.js";
import { fixturePath, fixtureText } from "../support/fixtures.js";
import { useScratchFolder } from "../support/scratch.js";
import { run } from "./run.js";

const scratch = useScratchFolder();
const material = "cases/reflection/uniform-members-used.spvasm";

function saved(name, stage, text) {
  writeFileSync(join(scratch(), name), shader(stage, text));
  return join(scratch(), name);
}

test("one file gives its descriptors, byte maps and costs", async () => {
  const { status, text } = run(["reflect", fixturePath(material)]);
  expect(status).toBe(0);
  expect(text).toMatch(/2, 5 +%mat +UNIFORM_BUFFER +read/);
  expect(text).toMatch(/32 +48 +turn +mat3x3<f32> +unused +column stride 16/);
  expect(text).toContain("Cost, counted statically");
  expect(JSON.parse(run(["reflect", "--json", fixturePath(material)]).text)).toEqual(
    await reflected(fixtureText(material)),
  );
  expect(run(["reflect", "--declare", "cpp", fixturePath(material)]).text).toContain("float turn[3][4];");
});

test("several files are linked, and a mismatch exits 1", () => {
  const vertex = saved("a.spv", "vert", "layout(location = 0) out vec2 v; void main() { v = vec2(1); }");
  const takes = (type) =>
    saved(
      `${type}.spv`,
      "frag",
      `layout(location = 0) in ${type} v; layout(location = 0) out float o; void main() { o = v.x; }`,
    );
  expect(run(["reflect", vertex, takes("vec2")])).toMatchObject({
    status: 0,
    text: expect.stringContaining("No problems in Vertex -> Fragment."),
  });
  const wrong = [takes("vec3"), vertex];
  expect(run(["reflect", ...wrong])).toMatchObject({
    status: 1,
    text: expect.stringMatching(/vec3\.spv: instruction \d+: error: The Fragment stage takes v .*\[type-mismatch]/),
  });
  const { status, text } = run(["reflect", "--json", ...wrong]);
  expect([status, JSON.parse(text)]).toMatchObject([
    1,
    { files: [{ file: wrong[0] }, {}], problems: [{ code: "type-mismatch" }] },
  ]);
});

test("an unknown entry point is a wrong call, and names cannot steer the terminal", () => {
  expect(run(["reflect", "--entry-point", "other", fixturePath(material)]).status).toBe(2);
  const { text } = run(["reflect", "-"], fixtureText(material).replace('"glow"', '"\u001b[2Jglow"'));
  expect(text).toContain("\\u001b[2Jglow");
});
