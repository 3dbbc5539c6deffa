import { InputError, labelOf, show } from '../../core/errors.js';

/** A JavaScript Map holds no more than 2^24. */
export const MAX_VERTICES = 16_000_000;

const isNumeral = (value: unknown): boolean => typeof value === 'string' && String(Number(value)) === value;

/** Edits that turn one text into the other. Gives up at `most`. */
function editDistance(a: string, b: string, most: number): number {
  if (Math.abs(a.length - b.length) >= most) return most;
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const here = [row];
    let least = row;
    for (let column = 1; column <= b.length; column++) {
      const replace = above[column - 1] + (a[row - 1] === b[column - 1] ? 0 : 1);
      here.push(Math.min(replace, above[column] + 1, here[column - 1] + 1));
      least = Math.min(least, here[column]);
    }
    if (least >= most) return most;
    above = here;
  }
  return above[b.length];
}

/** Numbers the user's vertices from 0, in the order that they are met. */
export class Vertices<Vertex> {
  readonly names: Vertex[] = [];
  private readonly numbers = new Map<unknown, number>();
  private readonly key: (vertex: Vertex) => unknown;

  constructor(key: ((vertex: Vertex) => unknown) | undefined) {
    this.key = key ?? ((vertex) => (Array.isArray(vertex) ? `\0${JSON.stringify(vertex)}` : vertex));
  }

  add(vertex: Vertex): number {
    if (vertex === undefined || vertex === null) throw new InputError(`a vertex cannot be ${vertex}`);
    const key = this.key(vertex);
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    if (this.names.length === MAX_VERTICES)
      throw new InputError(`a graph may have ${MAX_VERTICES.toLocaleString('en-US')} vertices at most`);
    this.numbers.set(key, this.names.length);
    return this.names.push(vertex) - 1;
  }

  /** Object keys and command lines hold only text, so where the graph has just one of 7 and '7', either finds it. */
  find(vertex: Vertex): number | undefined {
    const twin = typeof vertex === 'number' ? String(vertex) : isNumeral(vertex) ? Number(vertex) : undefined;
    return this.numbers.get(this.key(vertex)) ?? this.numbers.get(twin);
  }

  require(option: string, vertex: Vertex): number {
    const number = vertex === undefined || vertex === null ? undefined : this.find(vertex);
    if (number !== undefined) return number;
    const hint = this.names.length === 0 ? 'it has none' : `did you mean ${show(this.nearest(vertex))}?`;
    throw new InputError(`${option}: the graph has no vertex ${show(vertex)}; ${hint}`);
  }

  /** An option that holds one vertex or a list of them. An array is one vertex if the graph says so. */
  listOf(given: Vertex | Iterable<Vertex> | undefined): Vertex[] {
    if (given === undefined) return [];
    const isList = typeof given === 'object' && given !== null && Symbol.iterator in given;
    const holdsScalars = Array.isArray(given) && given.length > 0 && typeof given[0] !== 'object';
    const isVertex = !isList || (Array.isArray(this.names[0]) ? holdsScalars : false);
    return isVertex ? [given as Vertex] : [...(given as Iterable<Vertex>)];
  }

  private nearest(vertex: Vertex): Vertex {
    const spell = (name: Vertex): string => labelOf(name).toLowerCase().slice(-100);
    const wanted = spell(vertex);
    let [nearest, least] = [this.names[0], Infinity];
    for (const name of this.names) {
      const spelled = spell(name);
      // A path's last part, such as a file's name without its folder, is a better guess than a typing error.
      const distance = spelled.endsWith(`/${wanted}`) ? 0.5 : editDistance(wanted, spelled, least);
      if (distance < least) [nearest, least] = [name, distance];
      if (least === 0) break;
    }
    return nearest;
  }
}
