import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Bytes } from "../bytes.js";

interface Props {
  /** A PNG or an SVG. As an image, an SVG can run no script and load nothing. */
  file: Bytes;
  description: string;
  /** Whether it no longer shows what the settings ask for. */
  isStale?: boolean;
  /** What is laid over it. */
  children?: ComponentChildren;
}

/** Where an event happened in its element, in shares of the width and the height. */
export function placeOf(event: MouseEvent): [across: number, down: number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

export function Picture({ file, description, isStale, children }: Props): JSX.Element {
  const address = useMemo(() => {
    const type = file[0] === "<".charCodeAt(0) ? "image/svg+xml" : "image/png";
    return URL.createObjectURL(new Blob([file], { type }));
  }, [file]);
  // Taking it away at once could fail a load that is still under way.
  useEffect(() => () => void setTimeout(() => URL.revokeObjectURL(address), 5000), [address]);
  const [aspect, setAspect] = useState(1);
  return (
    <div class={isStale ? "picture stale" : "picture"} style={{ "--aspect": aspect }}>
      <img
        src={address}
        alt={description}
        draggable={false}
        onLoad={({ currentTarget }) => setAspect(currentTarget.naturalWidth / currentTarget.naturalHeight)}
      />
      {children}
    </div>
  );
}
