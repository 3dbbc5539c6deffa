import { labelOf, show } from '../core/errors.js';
import { FAILED, type Picture, type PictureCell } from '../core/picture.js';
import { Pool } from './pool.js';
import type { Cell, Changes } from './recording.js';
import { shorten } from './text.js';

const MOST_CELLS = 2500;
const MOST_TEXT_LENGTH = 200;
/** These bound the time to record a page, and its size. */
const [MOST_CELLS_READ, MOST_CHANGES] = [4_000_000, 500_000];

type Entry = readonly [name: unknown, cell: PictureCell];

/** The number of columns, which is 0 for a list, and the cells row by row. */
function flatten(picture: Picture): [columns: number, entries: Entry[]] {
  if (typeof picture !== 'object' || picture === null || picture instanceof Promise)
    throw new TypeError(`it must return a list, a list of rows, a Map or an object, not ${show(picture)}`);
  if (picture instanceof Map) return [0, [...picture]];
  if (!(Symbol.iterator in picture)) return [0, Object.entries(picture)];
  const items = [...(picture as Iterable<unknown>)];
  const isRow = (item: unknown): item is ArrayLike<PictureCell> =>
    Array.isArray(item) || ArrayBuffer.isView(item);
  if (!items.some(isRow)) return [0, items.map((cell) => [undefined, cell as PictureCell])];
  const rows = items.map((row) => (isRow(row) ? row : []));
  const columns = rows.reduce((most, { length }) => Math.max(most, length), 1);
  return [
    columns,
    rows.flatMap((row) => Array.from({ length: columns }, (_, column): Entry => [undefined, row[column]])),
  ];
}

/** Stores the picture of each node as its changes from its parent's. */
export class PictureRecorder {
  readonly cells: Pool<Cell> = new Pool();
  private readonly groups = new Pool<unknown>();
  /** The pictures on the path, as places in `cells`. */
  private readonly path: number[][] = [];
  private cellsRead = 0;
  private changed = 0;

  get isFull(): boolean {
    return this.cellsRead > MOST_CELLS_READ || this.changed > MOST_CHANGES;
  }

  record(picture: Picture, depth: number): Changes {
    const [columns, entries] = flatten(picture);
    if (entries.length > MOST_CELLS)
      throw new RangeError(`it may have ${MOST_CELLS.toLocaleString('en-US')} cells at most`);
    const places = entries.map((entry) => this.placeOf(entry));
    const before = this.path[depth - 1] ?? [];
    const changes = [columns, places.length];
    for (const [index, place] of places.entries()) if (place !== before[index]) changes.push(index, place);
    this.path[depth] = places;
    this.cellsRead += places.length;
    this.changed += changes.length / 2;
    return changes;
  }

  private placeOf([name, given]: Entry): number {
    const isDetailed = typeof given === 'object' && given !== null && ('text' in given || 'group' in given);
    const { text, group } = isDetailed ? given : { text: given, group: undefined };
    const brief = (value: unknown): string => shorten(labelOf(value), MOST_TEXT_LENGTH);
    const cell: Cell = {
      name: name === undefined ? undefined : brief(name),
      text: text === true ? '●' : text === false ? '' : brief(text ?? ''),
      group:
        group === undefined || group === null
          ? undefined
          : group === FAILED
            ? FAILED
            : this.groups.placeOf(group, String(group)),
    };
    return this.cells.placeOf(cell, `${cell.group} ${cell.name?.length} ${cell.name}${cell.text}`);
  }
}
