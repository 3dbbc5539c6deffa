import { FAILED, type Picture, type PictureCell } from '../../core/picture.js';
import { SOLVED } from '../../core/protocol.js';
import { RETIRED, Tournament } from '../../support/tournament.js';
import { BLOCK_BITS, type Links } from './links.js';
import { type CoverSpace, type Matrix, NO_OPTION, type OptionDecoder } from './matrix.js';

const MOST_SHOWN_ITEMS = 400;

/** A node on the path. */
class Level {
  item = 0;
  /** The child last looked at, and its entry in the item's ring, so that the next sibling is one link away. */
  child = 0;
  entry = 0;
  taken = NO_OPTION;
  stepsBefore = 0;
}

/**
 * Any cover, on dancing links. A node branches on the first item that leaves the fewest ways on. Child k
 * takes the item's kth live option and rules out those before it, so that no set of options is met
 * twice. If the item has been covered enough, a last child takes none.
 */
export class LinkedSpace<Solution> implements CoverSpace<Solution> {
  protected readonly matrix: Matrix;
  protected readonly links: Links;
  /** How many more times each item must be covered, and may be. */
  protected readonly needs: Int32Array;
  protected readonly rooms: Int32Array;
  protected depth = 0;
  private readonly decoder: OptionDecoder<Solution>;
  private readonly levels: Level[] = [new Level()];
  /** Each block's scarcest item, and the blocks by its number of ways on. */
  private readonly scarcest: Int32Array;
  private readonly blocks: Tournament;

  constructor(matrix: Matrix, decoder: OptionDecoder<Solution>, links: Links) {
    this.matrix = matrix;
    this.decoder = decoder;
    this.links = links;
    this.scarcest = new Int32Array((matrix.primaries >> BLOCK_BITS) + 1);
    this.blocks = new Tournament(this.scarcest.length);
    this.needs = new Int32Array(matrix.items).fill(1);
    this.rooms = new Int32Array(matrix.items).fill(1);
    this.needs.set(matrix.times?.least ?? []);
    this.rooms.set(matrix.times?.most ?? []);
    for (let item = 0; item < matrix.primaries; item++) if (this.rooms[item] === 0) this.links.close(item, 0);
  }

  expand(): number {
    this.refresh();
    const block = this.blocks.winner();
    if (block < 0) return SOLVED;
    const level = this.levels[this.depth];
    level.item = this.scarcest[block];
    level.child = -1;
    level.entry = this.links.headOf(level.item);
    return this.waysOn(level.item);
  }

  enter(index: number): boolean {
    const { links } = this;
    const level = this.levels[this.depth];
    const head = links.headOf(level.item);
    level.taken = this.optionOf(index);
    level.stepsBefore = links.steps;
    if (level.taken === NO_OPTION || this.rooms[level.item] > 1) {
      while (links.below[head] !== level.entry) links.remove(links.below[head]);
    }
    if (level.taken !== NO_OPTION) this.take(level.taken);
    if (++this.depth === this.levels.length) this.levels.push(new Level());
    return true;
  }

  leave(): void {
    const { starts, itemAt } = this.matrix;
    const { taken, stepsBefore } = this.levels[--this.depth];
    this.links.undo(stepsBefore);
    if (taken === NO_OPTION) return;
    for (let entry = starts[taken]; entry < starts[taken + 1]; entry++) {
      this.needs[itemAt[entry]]++;
      this.rooms[itemAt[entry]]++;
    }
  }

  solution(): Solution {
    return this.decoder.solution(this.chosen());
  }

  label(index: number): string {
    const option = this.optionOf(index);
    return option === NO_OPTION
      ? `no more of ${this.decoder.item(this.levels[this.depth].item)}`
      : this.decoder.option(option);
  }

  mark(index: number): readonly number[] {
    return this.decoder.optionMark?.(this.optionOf(index)) ?? [];
  }

  deadEndMark(): readonly number[] | undefined {
    return this.decoder.itemMark?.(this.branchingItem());
  }

  deadEnd(): string {
    const { decoder, links, needs } = this;
    const item = this.branchingItem();
    const [name, size] = [decoder.item(item), links.sizes[item]];
    if (size > 0)
      return `${name} must be covered ${needs[item]} more times, and only ${size} of its options ${size > 1 ? 'are' : 'is'} left`;
    return decoder.exhausted?.(item) ?? `no option is left that covers ${name}`;
  }

  /** The primary items that can still be covered, each with its number of options. */
  picture(): Picture {
    const left = new Map<string, PictureCell>();
    for (let item = 0; item < this.matrix.primaries && left.size < MOST_SHOWN_ITEMS; item++) {
      const size = this.links.sizes[item];
      const text = `${size} ${size === 1 ? 'option' : 'options'}`;
      if (this.rooms[item] > 0)
        left.set(this.decoder.item(item), { text, group: size < this.needs[item] ? FAILED : undefined });
    }
    return left;
  }

  shownState(): unknown {
    return this.solution();
  }

  protected chosen(): number[] {
    const options: number[] = [];
    for (let depth = 0; depth < this.depth; depth++) {
      if (this.levels[depth].taken !== NO_OPTION) options.push(this.levels[depth].taken);
    }
    return options;
  }

  branchingItem(): number {
    return this.levels[this.depth].item;
  }

  optionOf(index: number): number {
    const { links } = this;
    const level = this.levels[this.depth];
    const head = links.headOf(level.item);
    if (index < level.child) [level.child, level.entry] = [-1, head];
    for (; level.child < index; level.child++) level.entry = links.below[level.entry];
    return level.entry === head ? NO_OPTION : links.optionAt[level.entry];
  }

  protected refresh(): void {
    for (let block = this.links.takeChange(); block >= 0; block = this.links.takeChange()) {
      this.reassess(block, block << BLOCK_BITS, Math.min((block + 1) << BLOCK_BITS, this.matrix.primaries));
    }
  }

  protected reassess(block: number, first: number, end: number): void {
    let fewest = RETIRED;
    for (let item = first; item < end; item++) {
      const ways = this.waysOn(item);
      if (ways >= fewest) continue;
      fewest = ways;
      this.scarcest[block] = item;
    }
    this.blocks.set(block, fewest);
  }

  /** After the option that a child takes, enough must remain to meet the item's need. */
  private waysOn(item: number): number {
    const size = this.links.sizes[item];
    const need = this.needs[item];
    if (need > 0) return Math.max(0, size + 1 - need);
    return size === 0 || this.rooms[item] === 0 ? RETIRED : size + 1;
  }

  private take(option: number): void {
    const { starts, itemAt, colorAt } = this.matrix;
    this.links.remove(starts[option]);
    for (let entry = starts[option]; entry < starts[option + 1]; entry++) {
      const item = itemAt[entry];
      this.needs[item]--;
      // A colored item's room goes below 0, but its rivals went when it first got the color.
      if (--this.rooms[item] === 0) this.links.close(item, colorAt[entry]);
    }
  }
}
