/** A screen's state as the end of an address: `#SCREEN/VERSION.DATA`, where the data is gzipped JSON in base64. */

import { fromBase64, pack, toBase64, unpack } from "../bytes.js";

/** Every later release must open links of this version. */
const VERSION = 1;
/** Browsers take more, but mail and chat programs often do not. */
const LONGEST_LINK = 60_000;
/** What fits of a file that cannot be packed further. Base64 takes four characters for three bytes, and gzip adds a little. */
export const MOST_PACKED_BYTES = 0.72 * LONGEST_LINK;
const MOST_UNPACKED = 4_000_000;
export const TOO_LARGE = "This is too large for a link. Save it as a file, or use a smaller maze.";

function withBytesAsText(_key: string, value: unknown): unknown {
  if (!(value instanceof Uint8Array)) {
    return value;
  }
  if (value.length > MOST_UNPACKED / 2) {
    throw new RangeError(TOO_LARGE);
  }
  return { base64: toBase64(value) };
}

function withTextAsBytes(_key: string, value: unknown): unknown {
  const base64 = (value as { base64?: unknown } | null)?.base64;
  return typeof base64 === "string" ? fromBase64(base64) : value;
}

export async function toPayload(state: object): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(state, withBytesAsText));
  const data = toBase64(await pack(json))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  if (json.length > MOST_UNPACKED || data.length > LONGEST_LINK) {
    throw new RangeError(TOO_LARGE);
  }
  return `${VERSION}.${data}`;
}

export class NewerLink extends Error {}

/** It throws if the payload is damaged, which gzip's checksum tells. */
export async function fromPayload(payload: string): Promise<unknown> {
  const [, version, data] = /^(\d+)\.([\w-]+)/.exec(payload) ?? [];
  if (Number(version) > VERSION) {
    throw new NewerLink();
  }
  if (Number(version) !== VERSION || data === undefined) {
    throw new RangeError("It has no version.");
  }
  const json = await unpack(fromBase64(data.replaceAll("-", "+").replaceAll("_", "/")), MOST_UNPACKED);
  return JSON.parse(new TextDecoder().decode(json), withTextAsBytes);
}
