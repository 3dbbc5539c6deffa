// Sparse vectors and matrices for the simplex, in AssemblyScript. Memory is never freed, so all of it is reused.

/** Smaller numbers count as 0. */
export const TINY: f64 = 1e-13;

function grown<Item>(items: StaticArray<Item>, least: i32): StaticArray<Item> {
  if (least <= items.length) return items;
  const larger = new StaticArray<Item>(2 * least);
  memory.copy(changetype<usize>(larger), changetype<usize>(items), items.length * sizeof<Item>());
  return larger;
}

/** A list of sparse vectors. The entries of vector k lie from `starts[k]` up to `starts[k + 1]`. */
export class Vectors {
  starts: StaticArray<i32> = new StaticArray<i32>(64);
  indices: StaticArray<i32> = new StaticArray<i32>(64);
  values: StaticArray<f64> = new StaticArray<f64>(64);
  count: i32 = 0;
  entries: i32 = 0;

  clear(): void {
    this.count = 0;
    this.entries = 0;
  }

  /** Must come before so many entries are pushed. */
  reserve(entries: i32): void {
    this.indices = grown(this.indices, this.entries + entries);
    this.values = grown(this.values, this.entries + entries);
  }

  push(index: i32, value: f64): void {
    this.indices[this.entries] = index;
    this.values[this.entries++] = value;
  }

  /** Makes a vector of the entries that were pushed since the last. */
  close(): void {
    this.starts = grown(this.starts, this.count + 2);
    this.starts[++this.count] = this.entries;
  }

  /** Adds a multiple of a vector to a dense one. Returns the work. */
  addTo(dense: StaticArray<f64>, vector: i32, factor: f64): i32 {
    const indices = this.indices;
    const values = this.values;
    const start = this.starts[vector];
    const end = this.starts[vector + 1];
    for (let entry = start; entry < end; entry++) dense[indices[entry]] += factor * values[entry];
    return end - start;
  }

  dot(dense: StaticArray<f64>, vector: i32): f64 {
    const indices = this.indices;
    const values = this.values;
    let sum: f64 = 0;
    for (let entry = this.starts[vector], end = this.starts[vector + 1]; entry < end; entry++)
      sum += dense[indices[entry]] * values[entry];
    return sum;
  }

  /** Becomes the transpose of a matrix whose indices are below `size`. With `names`, its vector k is called `names[k]`. */
  transpose(source: Vectors, size: i32, names: StaticArray<i32> | null): void {
    this.clear();
    this.reserve(source.entries);
    this.starts = grown(this.starts, size + 2);
    this.count = size;
    this.entries = source.entries;
    const starts = this.starts;
    starts.fill(0, 0, size + 2);
    for (let entry = 0; entry < source.entries; entry++) starts[source.indices[entry] + 2]++;
    for (let index = 2; index <= size; index++) starts[index] += starts[index - 1];
    for (let vector = 0; vector < source.count; vector++) {
      const name = names ? names[vector] : vector;
      for (let entry = source.starts[vector], end = source.starts[vector + 1]; entry < end; entry++) {
        const place = starts[source.indices[entry] + 1]++;
        this.indices[place] = name;
        this.values[place] = source.values[entry];
      }
    }
  }
}
