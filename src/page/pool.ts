/** Keeps each distinct value once, and gives its place. */
export class Pool<Value> {
  readonly values: Value[] = [];
  private readonly places = new Map<string, number>();

  placeOf(value: Value, key: string = JSON.stringify(value)): number {
    let place = this.places.get(key);
    if (place === undefined) {
      place = this.values.push(value) - 1;
      this.places.set(key, place);
    }
    return place;
  }
}
