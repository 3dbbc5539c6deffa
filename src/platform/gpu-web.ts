export async function findGpu(): Promise<GPU | undefined> {
  return globalThis.navigator?.gpu;
}
