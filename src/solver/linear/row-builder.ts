import { mix } from '../../core/random.js';
import { commonDivisor } from '../../support/common-divisor.js';
import type { Trail } from '../learning/trail.js';
import { Row } from './row.js';

export const NO_COLUMN = -1;
/** A row whose terms could add up to more is left out, since no exact multiple of it could be of use. */
const MOST_MAGNITUDE = 2 ** 44;

/** Writes rows term by term, on the views of a trail that is at its root. A variable gets a column when a row first has it. */
export class RowBuilder {
  readonly rows: Row[] = [];
  /** By column. */
  readonly variables: number[] = [];
  /** By variable. */
  readonly columns: Int32Array;
  private readonly trail: Trail;
  private readonly dense: Float64Array;
  private pattern: number[] = [];
  private constant = 0;
  private readonly byHash = new Map<number, Row>();

  constructor(trail: Trail) {
    this.trail = trail;
    this.columns = new Int32Array(trail.variables).fill(NO_COLUMN);
    this.dense = new Float64Array(trail.variables);
  }

  columnFor(variable: number): number {
    if (this.columns[variable] === NO_COLUMN) this.columns[variable] = this.variables.push(variable) - 1;
    return this.columns[variable];
  }

  add(view: number, weight: number): this {
    if (this.trail.span(view) === 0) this.constant += weight * this.trail.low(view);
    else {
      this.pattern.push(view >> 1);
      this.dense[view >> 1] += (view & 1) === 0 ? weight : -weight;
    }
    return this;
  }

  /** The term is the weight where the literal is true, and else 0. */
  addLiteral(literal: number, weight: number): this {
    this.constant += weight * (literal & 1);
    return this.add(literal, weight);
  }

  /** Takes the terms so far, with each variable once and in ascending order. */
  take(): { variables: number[]; coefficients: number[]; constant: number } {
    const { dense, constant } = this;
    const [variables, coefficients]: number[][] = [[], []];
    for (const variable of this.pattern.sort((a, b) => a - b)) {
      if (dense[variable] !== 0) coefficients[variables.push(variable) - 1] = dense[variable];
      dense[variable] = 0;
    }
    this.pattern = [];
    this.constant = 0;
    return { variables, coefficients, constant };
  }

  /** Ends a row. One that the bounds imply is left out, and one on the same sum as an earlier row narrows that. */
  within(givenLeast: number, givenMost: number): void {
    const { trail } = this;
    const { variables, coefficients: given, constant } = this.take();
    if (variables.length < 2) return;
    const common = given.reduce(commonDivisor) * Math.sign(given[0]);
    const coefficients = given.map((coefficient) => coefficient / common);
    const sides = [(givenLeast - constant) / common, (givenMost - constant) / common];
    let [lowest, highest, magnitude, hash] = [0, 0, 0, 0];
    for (let term = 0; term < variables.length; term++) {
      const [low, high] = [
        coefficients[term] * trail.low(2 * variables[term]),
        -coefficients[term] * trail.low(2 * variables[term] + 1),
      ];
      lowest += Math.min(low, high);
      highest += Math.max(low, high);
      magnitude += Math.max(Math.abs(low), Math.abs(high));
      hash = mix(mix(hash, variables[term]), coefficients[term]) & 0x3fff_ffff;
    }
    const [least, most] = [Math.ceil(Math.min(...sides)), Math.floor(Math.max(...sides))];
    if (
      (least <= lowest && most >= highest) ||
      Math.abs(common) * magnitude + Math.abs(constant) > MOST_MAGNITUDE
    )
      return;
    const columns = variables.map((variable) => this.columnFor(variable));
    let row = this.byHash.get(hash);
    const isSame =
      row?.columns.length === columns.length &&
      row.columns.every(
        (column, term) => column === columns[term] && row?.coefficients[term] === coefficients[term],
      );
    if (!row || !isSame || least > row.most || most < row.least) {
      row = new Row(columns, coefficients, -Infinity, Infinity);
      this.rows.push(row);
      this.byHash.set(hash, row);
    }
    if (least > lowest || least === most) row.least = Math.max(row.least, least);
    if (most < highest || least === most) row.most = Math.min(row.most, most);
  }
}
