// The types of the wasm glue need this, whatever a user's own settings are.
/// <reference lib="esnext.disposable" preserve="true" />

/** Something that keeps its data in wasm's memory. The garbage collector frees that, so `free` is never needed. */
export abstract class Handle<Inner extends { free(): void }> {
  #inner: Inner | undefined;

  /** @internal */
  protected constructor(inner: Inner) {
    this.#inner = inner;
  }

  /** @internal */
  get inner(): Inner {
    if (!this.#inner) {
      throw new TypeError(`this ${this.constructor.name} has been freed`);
    }
    return this.#inner;
  }

  /** Frees its memory at once. That helps a loop that makes very many, and never gives the collector a turn. */
  free(): void {
    this.#inner?.free();
    this.#inner = undefined;
  }
}
