import { grown } from './facts.js';

const ABSENT = -1;
const RESCALE_AT = 1e100;

/** The variables in a heap, by how much they took part in recent conflicts (VSIDS: Moskewicz and others, 2001). The earlier wins a tie. */
export class Activity {
  scores: Float64Array = new Float64Array(0);
  private heap: Int32Array = new Int32Array(0);
  private places: Int32Array = new Int32Array(0);
  private size = 0;
  private increment = 1;

  add(variable: number, score: number): void {
    if (variable >= this.scores.length) {
      this.scores = grown(this.scores, variable + 1);
      this.heap = grown(this.heap, variable + 1);
      this.places = grown(this.places, variable + 1, ABSENT);
    }
    this.scores[variable] = score;
    this.insert(variable);
  }

  insert(variable: number): void {
    if (this.places[variable] === ABSENT) this.siftUp(variable, this.size++);
  }

  /** -1 if the heap is empty. */
  top(): number {
    return this.size > 0 ? this.heap[0] : ABSENT;
  }

  pop(): void {
    const { heap, places } = this;
    places[heap[0]] = ABSENT;
    const size = --this.size;
    if (size === 0) return;
    const variable = heap[size];
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && this.precedes(heap[child + 1], heap[child])) child++;
      if (!this.precedes(heap[child], variable)) break;
      heap[place] = heap[child];
      places[heap[place]] = place;
      place = child;
    }
    heap[place] = variable;
    places[variable] = place;
  }

  bump(variable: number, share: number): void {
    this.scores[variable] += share * this.increment;
    if (this.places[variable] !== ABSENT) this.siftUp(variable, this.places[variable]);
  }

  /** From 0 to 1, how active a variable has lately been. */
  shareOf(variable: number): number {
    return this.scores[variable] / (this.scores[variable] + 4 * this.increment);
  }

  /** Makes all earlier conflicts count this much less. */
  decay(factor: number): void {
    this.increment /= factor;
    if (this.increment < RESCALE_AT) return;
    for (let variable = 0; variable < this.scores.length; variable++) this.scores[variable] /= RESCALE_AT;
    this.increment /= RESCALE_AT;
  }

  private precedes(first: number, second: number): boolean {
    const { scores } = this;
    return scores[first] > scores[second] || (scores[first] === scores[second] && first < second);
  }

  private siftUp(variable: number, from: number): void {
    const { heap, places } = this;
    let place = from;
    for (; place > 0 && this.precedes(variable, heap[(place - 1) >> 1]); place = (place - 1) >> 1) {
      heap[place] = heap[(place - 1) >> 1];
      places[heap[place]] = place;
    }
    heap[place] = variable;
    places[variable] = place;
  }
}
