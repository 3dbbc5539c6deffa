// What a verb found, as the plain data that the page draws.
import type { Broken } from '../../core/costs.js';

export interface Table {
  readonly kind: 'table';
  readonly columns?: readonly string[];
  readonly rows: readonly { readonly name?: string; readonly cells: readonly string[] }[];
}

export interface Bar {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** Bars of one group share a color. */
  readonly group: number;
}

export interface Gantt {
  readonly kind: 'gantt';
  readonly lanes: readonly { readonly name: string; readonly bars: readonly Bar[] }[];
}

export interface RouteMap {
  readonly kind: 'map';
  readonly places: readonly (readonly number[])[];
  readonly names: readonly string[];
  /** The places that each vehicle passes, with its start and its end. */
  readonly routes: readonly (readonly number[])[];
  /** Whether the places were worked out from distances, and so have no true orientation. */
  readonly isInferred: boolean;
}

export type Figure = (Table | Gantt | RouteMap | { readonly kind: 'text'; readonly text: string }) & {
  readonly title?: string;
};

/** How `best` stood at some time. */
export interface Standing {
  readonly ms: number;
  readonly cost: number | null;
  readonly bound: number | null;
}

export interface Answer {
  readonly summary: string;
  readonly figures?: readonly Figure[];
  readonly broken?: readonly Broken[];
  /** From `explain`: the constraints that cannot all hold. */
  readonly conflict?: readonly string[];
  readonly history?: readonly Standing[];
  readonly notes?: readonly string[];
}
