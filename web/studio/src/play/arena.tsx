import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { palette } from "../theme.js";
import { sized, useRoom } from "../ui/canvas.js";
import { Camera, type Scene } from "./camera.js";
import { paintSprite } from "./sprites.js";

/** The canvas of a scene, with anything that is laid over it. */
export function Arena({
  scene,
  label,
  children,
}: {
  scene: Scene;
  label: string;
  children?: ComponentChildren;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const camera = useMemo(() => new Camera(), []);
  const room = useRoom(holder);
  const colours = palette.value;
  useLayoutEffect(() => camera.paint(canvas.current!, scene, room, colours), [scene, room.width, room.height, colours]);
  return (
    <div class="arena" ref={holder}>
      <canvas ref={canvas} role="img" aria-label={label} />
      {children}
    </div>
  );
}

export function Portrait({ kind }: { kind: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const colours = palette.value;
  useLayoutEffect(() => {
    const side = Math.round(26 * devicePixelRatio);
    const pen = sized(canvas.current!, side, side);
    pen.setTransform(side * 0.95, 0, 0, side * 0.95, side / 2, side / 2);
    paintSprite(pen, kind, colours);
  }, [kind, colours]);
  return <canvas ref={canvas} aria-hidden="true" />;
}
