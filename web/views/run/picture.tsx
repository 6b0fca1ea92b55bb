// A fragment shader's output or a storage image, in which a click picks a pixel.
import { Download } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type RunOutput, readValue } from "spirv-inspector";
import { valueText } from "../../../bindings/run-text.ts";
import { debug, usePlayhead } from "../../running/playhead.ts";
import type { Setup } from "../../running/runs.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { Button, Checkbox } from "../../ui/controls.tsx";
import { download } from "../../ui/download.ts";
import { outputsState } from "./state.ts";

interface Props {
  setup: Setup;
  output: RunOutput;
  picture: NonNullable<RunOutput["picture"]>;
  covered: Uint8Array | undefined;
}

export function Picture({
  setup,
  output: { name, kind, type, bytes },
  picture: { width, height, pixels },
  covered,
}: Props) {
  const store = useStore();
  const playhead = usePlayhead();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [{ showsAlpha }, set] = useDeclared(outputsState);
  const [hovered, setHovered] = useState<number[]>();
  const isDrawn = kind === "output";
  const isDiscarded = (pixel: number) => isDrawn && covered?.[pixel] === 0;

  useLayoutEffect(() => {
    if (pixels.length === 0) return;
    const shown = pixels.slice();
    for (let pixel = 0; !showsAlpha && pixel < width * height; pixel++)
      shown[pixel * 4 + 3] = isDiscarded(pixel) ? 0 : 255;
    canvas.current?.getContext("2d")?.putImageData(new ImageData(shown, width, height), 0, 0);
  }, [pixels, showsAlpha]);

  function pixelAt({ clientX, clientY }: MouseEvent) {
    const box = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    const along = (share: number, length: number) => Math.max(0, Math.min(length - 1, Math.floor(share * length)));
    return [along((clientX - box.left) / box.width, width), along((clientY - box.top) / box.height, height), 0];
  }
  function pick(event: MouseEvent) {
    if (playhead) playhead.switchTo(pixelAt(event));
    else void debug(store, setup, pixelAt(event), ({ steps }) => steps.length - 1);
  }
  function textAt([x = 0, y = 0]: number[]) {
    if (type.kind !== "array" || isDiscarded(y * width + x)) return "not drawn";
    return valueText(type.element, readValue(type.element, bytes, (y * width + x) * type.stride));
  }

  const debugged = isDrawn ? playhead?.timeline.invocation : undefined;
  const read = hovered ?? debugged;
  return (
    <div class="run-picture">
      <div class="run-canvas" style={{ "--ratio": width / height }}>
        <canvas
          ref={canvas}
          width={width}
          height={height}
          role="img"
          aria-label={`The picture in ${name}`}
          onPointerMove={(event) => setHovered(pixelAt(event))}
          onPointerLeave={() => setHovered(undefined)}
          onClick={isDrawn ? pick : undefined}
        />
        {debugged && (
          <span
            class="run-pixel"
            style={{ left: `${(100 * (debugged[0] + 0.5)) / width}%`, top: `${(100 * (debugged[1] + 0.5)) / height}%` }}
          />
        )}
      </div>
      <div class="run-picture-facts">
        <p class="muted">
          {width} × {height}. {isDrawn && "Click a pixel to debug it."}
        </p>
        <Checkbox label="Show alpha" checked={showsAlpha} onChange={(checked) => set({ showsAlpha: checked })} />
        <Button
          label="Save as PNG"
          icon={Download}
          onClick={() => canvas.current?.toBlob((blob) => blob && download(`${name}.png`, blob, blob.type))}
        />
        {read && (
          <p class="mono" data-testid="pixel-value">
            <span class="muted">
              ({read[0]}, {read[1]})
            </span>{" "}
            {textAt(read)}
          </p>
        )}
      </div>
    </div>
  );
}
