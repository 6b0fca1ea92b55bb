// What the passes do to the three sets of debug information.
import { afterPass, shader } from "./support.js";

const strings = '%file = OpString "a.comp"\n%name = OpString "x"';
const debug = (id, rest) => `%${id} = OpExtInst %void %debug ${rest}`;
const variables =
  "%u32 = OpConstant %uint 32\n%x = OpVariable %private_uint Private\n%spare = OpVariable %private_uint Private";

const sets = [
  {
    set: "NonSemantic.Shader.DebugInfo.100",
    common: [
      debug("source", "DebugSource %file"),
      debug("unit", "DebugCompilationUnit %u1 %u2 %source %u2"),
      debug("type", "DebugTypeBasic %name %u32 %u2 %u0"),
      debug("signature", "DebugTypeFunction %u0 %void"),
    ],
    global: (id) => `DebugGlobalVariable %name %type %source %u1 %u1 %unit %name %${id} %u0`,
    scope: "DebugFunction %name %signature %source %u1 %u1 %unit %name %u0 %u1",
    prologue: debug("definition", "DebugFunctionDefinition %scope %main"),
    local: "DebugLocalVariable %name %type %source %u1 %u1 %scope %u0",
  },
  {
    set: "OpenCL.DebugInfo.100",
    common: [
      debug("source", "DebugSource %file"),
      debug("unit", "DebugCompilationUnit 1 4 %source GLSL"),
      debug("type", "DebugTypeBasic %name %u32 Unsigned"),
      debug("signature", "DebugTypeFunction FlagIsPublic %void"),
    ],
    global: (id) => `DebugGlobalVariable %name %type %source 1 1 %unit %name %${id} FlagIsLocal`,
    scope: "DebugFunction %name %signature %source 1 1 %unit %name FlagIsPublic 1 %main",
    prologue: "",
    local: "DebugLocalVariable %name %type %source 1 1 %scope FlagIsLocal",
  },
  {
    set: "DebugInfo",
    common: [
      debug("unit", "DebugCompilationUnit %file 1 4"),
      debug("type", "DebugTypeBasic %name %u32 Unsigned"),
      debug("signature", "DebugTypeFunction %void"),
    ],
    global: (id) => `DebugGlobalVariable %name %type %file 1 1 %unit %name %${id} FlagIsLocal`,
    scope: "DebugFunction %name %signature %file 1 1 %unit %name FlagIsPublic 1 %main",
    prologue: "",
    local: "DebugLocalVariable %name %type %file 1 1 %scope",
  },
];

describe.each(sets)("$set", ({ set, common, global, scope, prologue, local }) => {
  const parts = {
    top: `OpExtension "SPV_KHR_non_semantic_info"\n%debug = OpExtInstImport "${set}"`,
    notes: strings,
    globals: [
      variables,
      ...common,
      debug("about_x", global("x")),
      debug("about_spare", global("spare")),
      debug("scope", scope),
    ].join("\n"),
    body: `${debug("enter", "DebugScope %scope")}\n${prologue}\nOpStore %x %u1`,
  };

  test("private-to-local declares a local variable in the function's scope", async () => {
    const { lines } = await afterPass("private-to-local", shader(parts));
    expect(lines).toContain(debug("about_x", local));
    expect(lines.filter((line) => /DebugDeclare %about_x %x %\d+$/.test(line))).toHaveLength(1);
    expect(lines).toContain(debug("about_spare", global("spare")));
  });

  test("remove-unused removes a variable that is only described", async () => {
    const { lines, reasons } = await afterPass("remove-unused", shader(parts));
    const none = /^%(\d+) = .*DebugInfoNone$/m.exec(lines.join("\n"))[1];
    expect(reasons.spare).toMatch(/^removed/);
    expect(lines).toContain(debug("about_spare", global(none)));
    expect(lines).toContain(debug("about_x", global("x")));
  });

  test("strip-debug leaves none of it", async () => {
    const { lines } = await afterPass("strip-debug", shader(parts));
    expect(lines.filter((line) => /OpExtInst|OpString/.test(line))).toEqual([]);
    expect(lines.some((line) => line.startsWith("OpExtension"))).toBe(!set.startsWith("NonSemantic"));
  });

  test("what another set names stays, and stays ahead of it", async () => {
    const text = shader({
      ...parts,
      top: `${parts.top}\n%notes = OpExtInstImport "NonSemantic.Notes"`,
      globals: parts.globals.replace("%scope =", "%note = OpExtInst %void %notes 1 %about_x\n%scope ="),
    });
    expect((await afterPass("private-to-local", text)).reasons.x).toMatch(/^moved/);
    const { reasons, lines } = await afterPass("strip-debug", text);
    expect(reasons.about_x).toBe("kept: the OpExtInst %note needs it, and stays");
    expect(lines.join()).not.toMatch(/%about_spare|%scope/);
  });
});

test("remove-unused removes a function that is only described", async () => {
  const { common, scope } = sets[1];
  const text = shader({
    top: '%debug = OpExtInstImport "OpenCL.DebugInfo.100"',
    notes: strings,
    globals: [
      variables,
      ...common,
      debug("scope", scope.replace("%main", "%dead")),
      debug("late", "DebugInfoNone"),
    ].join("\n"),
    functions: "%dead = OpFunction %void None %action\n%start = OpLabel\nOpReturn\nOpFunctionEnd",
  });
  const { reasons } = await afterPass("remove-unused", text);
  expect(reasons.scope).toBe("now names DebugInfoNone: %dead, which it describes, is removed");
});
