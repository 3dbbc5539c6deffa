/** Numbers that can be taken back to what they were at the last mark. */
export class UndoStack {
  readonly cells: Float64Array;
  /** Each cell's group, and a flag for each group that is raised when one of its cells changes, either way. */
  readonly groupOf: Int32Array;
  readonly touched: Uint8Array;
  depth = 0;
  /** A cell is saved only the first time that it changes between two marks. */
  private readonly savedIn: Float64Array;
  private epoch = 1;
  private savedCells = new Int32Array(256);
  private savedValues = new Float64Array(256);
  private saved = 0;
  private base = 0;
  private readonly marks: number[] = [];

  constructor(size: number) {
    this.cells = new Float64Array(size);
    this.groupOf = new Int32Array(size);
    this.touched = new Uint8Array(size + 1);
    this.savedIn = new Float64Array(size);
  }

  set(cell: number, value: number): void {
    if (this.savedIn[cell] !== this.epoch) this.save(cell);
    this.cells[cell] = value;
  }

  mark(): void {
    this.marks[this.depth++] = this.saved;
    this.epoch++;
  }

  undo(): void {
    const { cells, savedCells, savedValues, groupOf, touched } = this;
    const mark = this.marks[--this.depth];
    for (let entry = this.saved - 1; entry >= mark; entry--) {
      const cell = savedCells[entry];
      cells[cell] = savedValues[entry];
      touched[groupOf[cell]] = 1;
    }
    this.saved = mark;
    this.epoch++;
  }

  /** Makes the state after the only mark the one at depth 0, until `unbase`. */
  rebase(): void {
    this.base = this.marks[--this.depth];
    this.epoch++;
  }

  unbase(): void {
    this.marks[this.depth++] = this.base;
    this.undo();
  }

  private save(cell: number): void {
    if (this.saved === this.savedCells.length) this.grow();
    this.savedIn[cell] = this.epoch;
    this.touched[this.groupOf[cell]] = 1;
    this.savedCells[this.saved] = cell;
    this.savedValues[this.saved++] = this.cells[cell];
  }

  private grow(): void {
    const { savedCells, savedValues } = this;
    this.savedCells = new Int32Array(2 * savedCells.length);
    this.savedValues = new Float64Array(2 * savedValues.length);
    this.savedCells.set(savedCells);
    this.savedValues.set(savedValues);
  }
}
