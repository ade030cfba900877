import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Bytes } from "../bytes.js";
import type { Room } from "./canvas.js";
import { Viewport } from "./viewport.js";

interface Shown {
  /** A PNG or an SVG. As an image, an SVG can run no script and load nothing. */
  file: Bytes;
  description: string;
}

export function Thumbnail({
  file,
  description,
  onAspect,
}: Shown & { onAspect?: (aspect: number) => void }): JSX.Element {
  const address = useMemo(() => {
    const type = file[0] === "<".charCodeAt(0) ? "image/svg+xml" : "image/png";
    return URL.createObjectURL(new Blob([file], { type }));
  }, [file]);
  // Taking it away at once could fail a load that is still under way.
  useEffect(() => () => void setTimeout(() => URL.revokeObjectURL(address), 5000), [address]);
  return (
    <img
      src={address}
      alt={description}
      draggable={false}
      onLoad={({ currentTarget }) => onAspect?.(currentTarget.naturalWidth / currentTarget.naturalHeight)}
    />
  );
}

interface Props extends Shown, Pick<ComponentProps<typeof Viewport>, "zoom" | "hand" | "follows"> {
  /** Whether it no longer shows what the settings ask for. */
  isStale?: boolean;
  /** What is laid over it. */
  children?: (size: Room) => ComponentChildren;
}

/** A picture of a maze that can be zoomed. */
export function Picture({ file, description, isStale, children, ...view }: Props): JSX.Element {
  const [aspect, setAspect] = useState<number>();
  const fit = (room: Room): Room => {
    const width = Math.min(room.width, room.height * (aspect ?? 0));
    return { width, height: width / (aspect ?? 1) };
  };
  return (
    <Viewport {...view} fit={fit} attributes={{ role: "group", "aria-label": "The picture" }}>
      {(size) => (
        <div class={isStale ? "picture stale" : "picture"}>
          <Thumbnail file={file} description={description} onAspect={setAspect} />
          {children?.(size)}
        </div>
      )}
    </Viewport>
  );
}
