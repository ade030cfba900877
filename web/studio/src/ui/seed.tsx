import type { JSX } from "preact";
import { MOST_SEED, randomSeed } from "../keeping/shapes.js";
import type { Work } from "../keeping/work.js";
import { NumberField } from "./controls.js";

/** The seed of a screen's work, and a button that draws another. */
export function Seed({ work }: { work: Pick<Work<{ seed: number }>, "state" | "adjust" | "change"> }): JSX.Element {
  return (
    <div class="columns">
      <NumberField
        label="Seed"
        least={0}
        most={MOST_SEED}
        value={work.state.seed}
        onChange={(seed) => work.adjust({ seed: seed! })}
      />
      <button onClick={() => work.change({ seed: randomSeed() })}>Another</button>
    </div>
  );
}
