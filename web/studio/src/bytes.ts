/** Bytes as base64 and as gzip. */

export { bytesOf as fromBase64 } from "../../package/src/base64.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

async function through(bytes: Bytes, codec: GenericTransformStream, most: number): Promise<Bytes> {
  const reader = new Blob([bytes]).stream().pipeThrough<Bytes>(codec).getReader();
  const chunks: Bytes[] = [];
  let length = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    length += read.value.length;
    if (length > most) {
      await reader.cancel();
      throw new RangeError("It holds too much.");
    }
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export function pack(bytes: Bytes): Promise<Bytes> {
  return through(bytes, new CompressionStream("gzip"), Infinity);
}

/** It stops at `most` bytes, since a few can unpack to very many. */
export function unpack(bytes: Bytes, most: number = Infinity): Promise<Bytes> {
  return through(bytes, new DecompressionStream("gzip"), most);
}
