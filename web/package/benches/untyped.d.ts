// These two have no types of their own.
declare module "l1-path-finder" {
  export default function createPlanner(walls: unknown): {
    search(x: number, y: number, goalX: number, goalY: number, path: number[]): number;
  };
}

declare module "ndarray" {
  export default function ndarray(values: Uint8Array, shape: number[], strides: number[]): unknown;
}
