// Assembly of modules that are large in one respect, for the limits' tests and the benchmark. `count` scales each.

const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

function shader({ entryPoints, names = "", globals = "", functions = "", body = "" }) {
  return `; Version: 1.3
OpCapability Shader
OpMemoryModel Logical GLSL450
${entryPoints ?? 'OpEntryPoint GLCompute %main "main"\nOpExecutionMode %main LocalSize 1 1 1'}
${names}
%void = OpTypeVoid
%action = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%one = OpConstant %uint 1
%private = OpTypePointer Private %uint
%state = OpVariable %private Private
${globals}
${functions}
${routine("main", body)}
`;
}

const routine = (name, body) => `%${name} = OpFunction %void None %action
%${name}_entry = OpLabel
${body}
OpReturn
OpFunctionEnd`;

const bump = (tag, variable = "state") => `%old${tag} = OpLoad %uint %${variable}
%new${tag} = OpIAdd %uint %old${tag} %one
OpStore %${variable} %new${tag}`;

/** A loop with a phi and a selection, and a value that has to be hoisted out of it. */
const countedLoop = (tag) => `OpBranch %before${tag}
%before${tag} = OpLabel
OpBranch %header${tag}
%header${tag} = OpLabel
%i${tag} = OpPhi %uint %one %before${tag} %next${tag} %again${tag}
%limit${tag} = OpLoad %uint %state
%more${tag} = OpULessThan %bool %i${tag} %limit${tag}
OpLoopMerge %done${tag} %again${tag} None
OpBranchConditional %more${tag} %body${tag} %done${tag}
%body${tag} = OpLabel
%first${tag} = OpIEqual %bool %i${tag} %one
OpSelectionMerge %joined${tag} None
OpBranchConditional %first${tag} %arm${tag} %joined${tag}
%arm${tag} = OpLabel
${bump(tag)}
OpBranch %joined${tag}
%joined${tag} = OpLabel
OpBranch %again${tag}
%again${tag} = OpLabel
%next${tag} = OpIAdd %uint %i${tag} %one
OpBranch %header${tag}
%done${tag} = OpLabel
OpStore %state %limit${tag}`;

const call = (tag, callee) => `%call${tag} = OpFunctionCall %void %${callee}`;

export const shapes = {
  functions: (count) =>
    shader({
      functions: repeat(count, (n) => routine(`f${n}`, countedLoop(n))),
      body: repeat(count, (n) => call(n, `f${n}`)),
    }),
  blocks: (count) => shader({ body: repeat(count, countedLoop) }),
  globals: (count) =>
    shader({
      names: repeat(count, (n) => `OpName %g${n} "global${n}"`),
      globals: repeat(count, (n) => `%c${n} = OpConstant %uint ${n + 2}\n%g${n} = OpVariable %private Private %c${n}`),
      body: repeat(count, (n) => bump(n, `g${n}`)),
    }),
  entryPoints: (count) =>
    shader({
      entryPoints: [
        repeat(count, (n) => `OpEntryPoint GLCompute %e${n} "entry${n}"`),
        repeat(count, (n) => `OpExecutionMode %e${n} LocalSize 1 1 1`),
      ].join("\n"),
      globals: repeat(count, (n) => `%g${n} = OpVariable %private Private`),
      functions: repeat(count, (n) => routine(`e${n}`, `${bump(n, `g${n}`)}\n${call(n, "main")}`)),
      body: bump("Main"),
    }),
};

export const chains = {
  blocks: (count) => shader({ body: repeat(count, (n) => `OpBranch %b${n}\n%b${n} = OpLabel`) }),
  calls: (count) =>
    shader({
      functions: repeat(count, (n) => routine(`f${n}`, n + 1 < count ? call(n, `f${n + 1}`) : bump(n))),
      body: call("Main", "f0"),
    }),
  types: (count) =>
    shader({
      globals: `${repeat(count, (n) => `%t${n + 1} = OpTypeArray ${n === 0 ? "%uint" : `%t${n}`} %one`)}
%deep = OpTypePointer Private %t${count}
%nested = OpVariable %deep Private`,
      body: `%whole = OpLoad %t${count} %nested`,
    }),
  values: (count) =>
    shader({
      body: `%v0 = OpLoad %uint %state
${repeat(count, (n) => `%v${n + 1} = OpIAdd %uint %v${n} %one`)}
OpStore %state %v${count}`,
    }),
  selections: (count) =>
    shader({
      globals: "%yes = OpSpecConstantTrue %bool",
      body: [
        repeat(count, (n) => `OpSelectionMerge %m${n} None\nOpBranchConditional %yes %a${n} %m${n}\n%a${n} = OpLabel`),
        bump(""),
        repeat(count, (n) => `OpBranch %m${count - 1 - n}\n%m${count - 1 - n} = OpLabel`),
      ].join("\n"),
    }),
};

/** One function with `count` variables, each of which is set on one arm of a selection, from a call. */
export const localVariables = (count) =>
  shader({
    globals:
      "%local = OpTypePointer Function %uint\n%shared = OpTypePointer Workgroup %uint\n%out = OpVariable %shared Workgroup",
    functions: routine("touch", "OpStore %out %one"),
    body: [
      repeat(count + 1, (n) => `%v${n} = OpVariable %local Function %one`),
      repeat(
        count,
        (n) => `%old${n} = OpLoad %uint %v${n}
%seen${n} = OpLoad %uint %out
%differs${n} = OpINotEqual %bool %old${n} %seen${n}
OpSelectionMerge %joined${n} None
OpBranchConditional %differs${n} %arm${n} %joined${n}
%arm${n} = OpLabel
${call(n, "touch")}
OpStore %v${n + 1} %seen${n}
OpBranch %joined${n}
%joined${n} = OpLabel`,
      ),
    ].join("\n"),
  });
