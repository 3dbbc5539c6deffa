import { InputError, labelOf, show } from '../../core/errors.js';
import { nearestName } from '../../support/nearest-name.js';
import { MAX_VERTICES } from './limits.js';

const isNumeral = (value: unknown): boolean => typeof value === 'string' && String(Number(value)) === value;

/** Numbers the user's vertices from 0, in the order that they are met. */
export class Vertices<Vertex> {
  readonly names: Vertex[] = [];
  private readonly numbers = new Map<unknown, number>();
  readonly key: (vertex: Vertex) => unknown;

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
    const nearest = nearestName(labelOf(vertex), this.names.map(labelOf));
    const hint =
      this.names.length === 0
        ? '; it has none'
        : nearest < 0
          ? ''
          : `; did you mean ${show(this.names[nearest])}?`;
    throw new InputError(`${option}: the graph has no vertex ${show(vertex)}${hint}`);
  }

  /** An option that holds one vertex or a list of them. An array is one vertex if the graph says so. */
  listOf(given: Vertex | Iterable<Vertex> | undefined): Vertex[] {
    if (given === undefined) return [];
    const isList = typeof given === 'object' && given !== null && Symbol.iterator in given;
    const holdsScalars = Array.isArray(given) && given.length > 0 && typeof given[0] !== 'object';
    const isVertex = !isList || (Array.isArray(this.names[0]) ? holdsScalars : false);
    return isVertex ? [given as Vertex] : [...(given as Iterable<Vertex>)];
  }
}
