// These run in the page, each by itself, with a global `device`. Arguments and results are plain data.

export async function compileAll(texts) {
  const errors = [];
  for (const code of texts) {
    device.pushErrorScope("validation");
    device.createShaderModule({ code });
    errors.push(device.popErrorScope());
  }
  return (await Promise.all(errors)).map((error) => error?.message ?? "");
}

export async function makePipelines(jobs) {
  const located = (text) => [...text.matchAll(/@location\((\d+)\)[^:{]*?(?::| ) ?(?:vec\d([fiuh])|([fiu])(?:32|16))/g)];
  const kindOf = ([, , vector, scalar]) => ({ i: "sint", u: "uint" })[vector ?? scalar] ?? "float";
  const signatureOf = (code, stage) => new RegExp(`@${stage}\\nfn \\w+\\(([^{]*?)\\)(?: -> ([^{]*))? \\{`).exec(code);
  const errors = [];
  for (const { codes, layouts } of jobs) {
    device.pushErrorScope("validation");
    const layout = device.createPipelineLayout({
      bindGroupLayouts: layouts.map((group) => device.createBindGroupLayout(group)),
    });
    const [first, second] = codes.map((code) => ({ module: device.createShaderModule({ code }) }));
    if (second) {
      const attributes = located(signatureOf(codes[0], "vertex")[1]).map((input) => ({
        shaderLocation: Number(input[1]),
        offset: 0,
        format: `${kindOf(input)}32x4`,
      }));
      const outputs = /struct FragmentOutput[^}]*/.exec(codes[1])?.[0] ?? signatureOf(codes[1], "fragment")[2] ?? "";
      const targets = [];
      for (const output of located(outputs)) targets[output[1]] = { format: `r32${kindOf(output)}` };
      device.createRenderPipeline({
        layout,
        vertex: { ...first, buffers: [{ arrayStride: 16, attributes }] },
        fragment: { ...second, targets: Array.from(targets, (target) => target ?? null) },
        depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "always" },
      });
    } else {
      device.createComputePipeline({ layout, compute: first });
    }
    errors.push((await device.popErrorScope())?.message ?? "");
  }
  return errors;
}

export async function computeAll(jobs) {
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const results = [];
  for (const { code, resources, layout: reported, constants, buffers } of jobs) {
    device.pushErrorScope("validation");
    const live = buffers.map((words) => {
      const buffer = device.createBuffer({ size: words.length * 4, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
      device.queue.writeBuffer(buffer, 0, new Uint32Array(words));
      return buffer;
    });
    // The layout comes from what the translation reports, so that the report is checked too.
    const layout = device.createBindGroupLayout(reported);
    const entries = resources.map(({ binding, element }) => ({
      binding,
      resource: { buffer: live[element ?? binding] },
    }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(
      device.createComputePipeline({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module: device.createShaderModule({ code }), constants },
      }),
    );
    pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
    pass.dispatchWorkgroups(1);
    pass.end();
    const copies = live.map((buffer) => {
      const copy = device.createBuffer({ size: buffer.size, usage: MAP_READ | COPY_DST });
      encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
      return copy;
    });
    device.queue.submit([encoder.finish()]);
    const error = await device.popErrorScope();
    await Promise.all(copies.map((copy) => copy.mapAsync(GPUMapMode.READ)));
    results.push(error?.message ?? copies.map((copy) => [...new Uint32Array(copy.getMappedRange())]));
    for (const buffer of [...live, ...copies]) buffer.destroy();
  }
  return results;
}

/**
 * Draws `vertexCount` vertices into a square target of 8-bit RGBA, and gives its pixels from the top left, or an
 * error's text. Each of `bindings` has a `binding` and one of `floats`, `texture`, `depth` and `sampler`.
 */
export async function render({ vertex, fragment, attributes = [], vertexCount, firstInstance, bindings, size }) {
  const { TEXTURE_BINDING, RENDER_ATTACHMENT, COPY_SRC, COPY_DST } = GPUTextureUsage;
  device.pushErrorScope("validation");
  const encoder = device.createCommandEncoder();
  const bufferOf = (floats, usage) => {
    const buffer = device.createBuffer({ size: floats.length * 4, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, new Float32Array(floats));
    return buffer;
  };
  const resourceOf = ({ floats, sampler, depth, texture }) => {
    if (floats) return { buffer: bufferOf(floats, GPUBufferUsage.UNIFORM) };
    if (sampler) return device.createSampler(sampler);
    if (texture) {
      const { size, bytes, dimension } = texture;
      const made = device.createTexture({ size, format: "rgba8unorm", usage: TEXTURE_BINDING | COPY_DST });
      const rows = { bytesPerRow: size[0] * 4, rowsPerImage: size[1] };
      device.queue.writeTexture({ texture: made }, new Uint8Array(bytes), rows, size);
      return made.createView({ dimension });
    }
    const usage = TEXTURE_BINDING | RENDER_ATTACHMENT;
    const view = device.createTexture({ size: [1, 1], format: "depth32float", usage }).createView();
    const depthStencilAttachment = { view, depthClearValue: depth, depthLoadOp: "clear", depthStoreOp: "store" };
    encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment }).end();
    return view;
  };
  const entries = bindings.map((entry) => ({ binding: entry.binding, resource: resourceOf(entry) }));
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: {
      module: device.createShaderModule({ code: vertex.code }),
      constants: vertex.constants,
      buffers: attributes.map(({ count }, shaderLocation) => ({
        arrayStride: count * 4,
        attributes: [{ shaderLocation, offset: 0, format: `float32x${count}` }],
      })),
    },
    fragment: { module: device.createShaderModule({ code: fragment.code }), targets: [{ format: "rgba8unorm" }] },
  });
  const target = device.createTexture({
    size: [size, size],
    format: "rgba8unorm",
    usage: RENDER_ATTACHMENT | COPY_SRC,
  });
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  if (entries.length > 0)
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  for (const [slot, { floats }] of attributes.entries())
    pass.setVertexBuffer(slot, bufferOf(floats, GPUBufferUsage.VERTEX));
  pass.draw(vertexCount, 1, 0, firstInstance);
  pass.end();
  const bytesPerRow = 256;
  const buffer = device.createBuffer({
    size: bytesPerRow * size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  encoder.copyTextureToBuffer({ texture: target }, { buffer, bytesPerRow }, [size, size]);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) return error.message;
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = new Uint8Array(buffer.getMappedRange());
  return Array.from({ length: size * size }, (_, pixel) => {
    const at = Math.floor(pixel / size) * bytesPerRow + (pixel % size) * 4;
    return [...bytes.subarray(at, at + 4)];
  });
}
