/** What the reader says, in the page's words. */

import type { Solved } from "../work/picture-jobs.js";

/** What a picture's questions are about, and each of their answers. */
const ANSWERS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  gap: { floor: "It is open", wall: "It is a wall" },
  barrier: { floor: "It is open", wall: "It is a wall" },
  outside: { floor: "The way may go there", wall: "It may not" },
  maze: { first: "The larger maze", second: "The one with the ring" },
  "coloured-line": { mark: "It is a mark", wall: "It is a wall" },
};

function parts(assumption: string): [subject: string, answer: string] {
  const [subject = "", answer = ""] = assumption.split(/=(?=[^=]*$)/);
  return [subject, answer];
}

export function inWords(assumption: string): string {
  const [subject, answer] = parts(assumption);
  return `“${subject}” as ${answer}`;
}

export function answerLabel(assumption: string, isPicture: boolean): string {
  const [subject, answer] = parts(assumption);
  return (isPicture && ANSWERS[subject.replace(/-\d+$/, "")]?.[answer]) || `Take ${inWords(assumption)}`;
}

/** Nobody can find a pixel by its numbers, so a picture has a ring there. */
export function withRing(sentence: string, { isPicture, places }: Solved): string {
  const plain = sentence.replace(/; the candidates are .*/, ".");
  return isPicture && places[2] ? plain.replace(/\(\d+,\d+\)/, "the ring") : plain;
}

function lengthOf({ steps, countsPixels }: Solved): string {
  return `${steps} ${countsPixels ? "pixel" : "step"}${steps === 1 ? "" : "s"}`;
}

function costOf({ steps, cost }: Solved): string {
  return cost === steps || cost === null ? "" : `, cost ${Number(cost.toFixed(3))}`;
}

export function briefly(facts: Solved): string {
  return facts.steps === null ? "No way through" : lengthOf(facts) + costOf(facts);
}

export function summaryOf(facts: Solved): string {
  if (facts.steps === null) {
    return "There is no way from the start to the goal.";
  }
  const ends = facts.countsPixels ? " long" : ` from (${facts.start}) to (${facts.goal})${costOf(facts)}`;
  return `Found a route: ${lengthOf(facts)}${ends}.`;
}
