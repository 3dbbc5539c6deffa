import type { Domains } from '../enumerate/domains.js';
import type { CountingForm } from './counting-form.js';
import { Reading } from './remainders.js';

/** Variables that are not fixed, in the order of branching, and the open constraints that tie them together. */
export interface Part {
  readonly variables: number[];
  readonly constraints: number[];
  /** Two parts that have the same key have the same solutions. */
  key: string;
}

/** What has become of a part after a decision. */
export interface Split {
  readonly parts: Part[];
  /** Pairs of a shown variable that is now fixed and its value, and what the fixed ones add to the exponent. */
  readonly values: number[];
  readonly shift: number;
  /** The shown variables that may take any value in their range, whatever the others do. */
  readonly free: number[];
}

const UNTIED = -1;
/** Smaller numbers, and those a little below 0, are one character of a key. Any other is this one, and then its bits. */
const [LONG_NUMBER, NUMBER_OFFSET] = [0xffff, 100];
const CHUNK = 8192;

const float = new Float64Array(1);
const floatCodes = new Uint16Array(float.buffer);

function write(codes: number[], number: number): void {
  if (number >= -NUMBER_OFFSET && number < LONG_NUMBER - NUMBER_OFFSET)
    codes.push((number + NUMBER_OFFSET) | 0);
  else {
    float[0] = number;
    codes.push(LONG_NUMBER, floatCodes[0], floatCodes[1], floatCodes[2], floatCodes[3]);
  }
}

function textOf(codes: number[]): string {
  if (codes.length <= CHUNK) return String.fromCharCode.apply(null, codes);
  let text = '';
  for (let start = 0; start < codes.length; start += CHUNK) text += textOf(codes.slice(start, start + CHUNK));
  return text;
}

/** Splits what is left of a part into parts that share no open constraint. */
export class Splitter {
  private readonly form: CountingForm;
  private readonly domains: Domains;
  /** A forest in which the variables of one part have one root. */
  private readonly parents: Int32Array;
  /** By root, its part's place, or -1. */
  private readonly places: Int32Array;
  private readonly reading = new Reading();

  constructor(form: CountingForm, domains: Domains) {
    this.form = form;
    this.domains = domains;
    this.parents = new Int32Array(form.owners.length);
    this.places = new Int32Array(form.owners.length);
  }

  split({ variables, constraints }: Part): Split {
    const { domains, parents, places } = this;
    const { isShown, carried, program } = this.form;
    for (const variable of variables) parents[variable] = places[variable] = UNTIED;
    const open = this.tie(constraints);
    const [parts, keys, values, free]: [Part[], number[][], number[], number[]] = [[], [], [], []];
    let shift = 0;
    for (const variable of variables) {
      const min = domains.min(variable);
      const max = domains.max(variable);
      if (min === max) {
        if (isShown[variable]) values.push(variable, min);
        shift += carried.bases[variable] + carried.slopes[variable] * (min - program.mins[variable]);
        continue;
      }
      const hasHoles = max - min > 1 && domains.size(variable) <= max - min;
      if (parents[variable] === UNTIED && !carried.isCarried[variable]) {
        if (!isShown[variable]) continue;
        if (!hasHoles) {
          free.push(variable);
          continue;
        }
      }
      const root = this.rootOf(variable);
      if (places[root] === UNTIED) {
        places[root] = parts.push({ variables: [], constraints: [], key: '' }) - 1;
        keys.push([]);
      }
      parts[places[root]].variables.push(variable);
      this.describe(variable, min, max, hasHoles, keys[places[root]]);
    }
    const { numbers } = this.reading;
    for (let at = 0, start = 0; at < open.length; start = open[at + 2], at += 3) {
      const place = places[this.rootOf(open[at + 1])];
      const end = open[at + 2];
      parts[place].constraints.push(open[at]);
      // A constraint that has no numbers is implied by its variables.
      if (end === start) continue;
      write(keys[place], start - end);
      write(keys[place], open[at]);
      for (let next = start; next < end; next++) write(keys[place], numbers[next]);
    }
    for (const [place, part] of parts.entries()) part.key = textOf(keys[place]);
    return { parts, values, shift, free };
  }

  /** Joins the variables of each open constraint. Returns for each its number, one of its variables, and where its numbers end. */
  private tie(constraints: readonly number[]): number[] {
    const { domains, parents, reading } = this;
    const { remainders, spareFlags, owners } = this.form;
    const { open, numbers } = reading;
    const found: number[] = [];
    numbers.length = 0;
    for (const constraint of constraints) {
      const flag = spareFlags[constraint];
      if (flag >= 0 && parents[flag] === UNTIED && !domains.isFixed(flag)) continue;
      const start = numbers.length;
      if (remainders[constraint](domains, reading, true) && open.length > 0) {
        const root = this.rootOf(owners[open[0]]);
        while (open.length > 0) parents[this.rootOf(owners[open.pop() as number])] = root;
        found.push(constraint, root, numbers.length);
      }
      while (open.length > 0) open.pop();
      while (numbers.length > start && found[found.length - 3] !== constraint) numbers.pop();
    }
    return found;
  }

  private rootOf(variable: number): number {
    const { parents } = this;
    let root = variable;
    if (parents[root] === UNTIED) parents[root] = root;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  /** Its number, and its domain unless that is whole. */
  private describe(variable: number, min: number, max: number, hasHoles: boolean, codes: number[]): void {
    const { mins, maxs } = this.form.program;
    const isWhole = !hasHoles && min === mins[variable] && max === maxs[variable];
    write(codes, 3 * variable + (isWhole ? 0 : hasHoles ? 2 : 1));
    if (isWhole) return;
    write(codes, min);
    write(codes, max);
    for (let first = min + 1; hasHoles && first < max; first += 16) {
      let word = 0;
      for (let value = Math.min(max - 1, first + 15); value >= first; value--)
        word = 2 * word + Number(this.domains.has(variable, value));
      codes.push(word);
    }
  }
}
