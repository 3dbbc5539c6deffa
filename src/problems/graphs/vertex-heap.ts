/** A binary heap of vertices. One may be in it several times, with different priorities. */
export class VertexHeap {
  private readonly priorities: number[] = [];
  private readonly vertices: number[] = [];

  push(vertex: number, priority: number): void {
    let place = this.vertices.length;
    for (
      let parent = (place - 1) >> 1;
      place > 0 && this.priorities[parent] > priority;
      parent = (place - 1) >> 1
    ) {
      place = this.move(parent, place);
    }
    this.vertices[place] = vertex;
    this.priorities[place] = priority;
  }

  /** The priority of the next vertex, or Infinity if there is none. */
  least(): number {
    return this.vertices.length > 0 ? this.priorities[0] : Infinity;
  }

  pop(): number | undefined {
    const { priorities, vertices } = this;
    const [first] = vertices;
    const [vertex, priority] = [vertices.pop() as number, priorities.pop() as number];
    if (vertices.length === 0) return first;
    let place = 0;
    for (let child = 1; child < vertices.length; child = 2 * place + 1) {
      if (child + 1 < vertices.length && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priority) break;
      place = this.move(child, place);
    }
    vertices[place] = vertex;
    priorities[place] = priority;
    return first;
  }

  private move(from: number, to: number): number {
    this.vertices[to] = this.vertices[from];
    this.priorities[to] = this.priorities[from];
    return from;
  }
}
