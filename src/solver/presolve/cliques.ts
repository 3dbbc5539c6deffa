// Constraints on pairs that together are one constraint on many.
import type { Steps } from '../../core/steps.js';
import { atMostOf, isClause, literalsOf } from './relations.js';
import type { Row, Workspace } from './workspace.js';

/** A neighbor of some vertex, which it must be apart from by this shift. */
export interface Member {
  readonly vertex: number;
  readonly shift: number;
}

interface Edge<Item> extends Member {
  readonly item: Item;
}

/** A graph whose edges have a shift, which is negated in the other direction. A clique gives each member a shift that agrees with them. */
export class PairGraph<Item> {
  /** The pairs that have been tested. */
  work = 0;
  private readonly edges = new Map<number, Map<number, Edge<Item>[]>>();

  add(first: number, second: number, shift: number, item: Item): void {
    this.addArc(first, { vertex: second, shift, item });
    this.addArc(second, { vertex: first, shift: 0 - shift, item });
  }

  itemBetween(first: Member, second: Member): Item | undefined {
    this.work++;
    const shift = second.shift - first.shift;
    return this.edges
      .get(first.vertex)
      ?.get(second.vertex)
      ?.find((edge) => edge.shift === shift)?.item;
  }

  /** Greedy cliques, each grown from an edge that no earlier one holds, with the items of its edges. */
  *cover(mostWork: number): Generator<{ members: Member[]; items: Item[] }> {
    const covered = new Set<Item>();
    for (const [vertex, byNeighbor] of this.edges) {
      const neighbors = [...byNeighbor.values()].flat();
      for (const edge of neighbors) {
        if (this.work > mostWork) return;
        if (covered.has(edge.item)) continue;
        const members = this.grow([{ vertex, shift: 0 }, edge], neighbors);
        const items = members.flatMap((member, place) =>
          members.slice(0, place).map((other) => this.itemBetween(other, member) as Item),
        );
        for (const item of items) covered.add(item);
        yield { members, items };
      }
    }
  }

  /** Tries first the candidates that have most neighbors among a sample of the others. */
  private grow(members: Member[], neighbors: readonly Member[]): Member[] {
    const areAdjacent = (a: Member, b: Member): boolean => this.itemBetween(a, b) !== undefined;
    const candidates = neighbors.filter((each) => areAdjacent(members[1], each));
    const sample = candidates.filter((_, place) => place % Math.ceil(candidates.length / 16) === 0);
    const ranked = candidates
      .map((each) => ({
        each,
        degree: sample.filter((other) => other === each || areAdjacent(other, each)).length,
      }))
      .sort((a, b) => b.degree - a.degree);
    for (const { each } of ranked)
      if (members.every((member) => areAdjacent(member, each))) members.push(each);
    return members;
  }

  private addArc(from: number, edge: Edge<Item>): void {
    const byNeighbor = this.edges.get(from) ?? new Map<number, Edge<Item>[]>();
    this.edges.set(from, byNeighbor);
    if (!byNeighbor.get(edge.vertex)?.push(edge)) byNeighbor.set(edge.vertex, [edge]);
  }
}

/** An all-different prunes more than its pairs only if values are scarce, but a long one also takes far fewer clauses. */
function isWorthAllDifferent(members: readonly Member[], { domains, parameters }: Workspace): boolean {
  if (members.length >= parameters.leastDifferentClique) return true;
  if (members.length < 4 || members.some(({ vertex }) => domains.size(vertex) > members.length + 1))
    return false;
  const values = members.flatMap(({ vertex, shift }) =>
    domains.valuesOf(vertex).map((value) => value + shift),
  );
  return new Set(values).size <= members.length + 1;
}

export function* mergeCliques(space: Workspace): Steps<void> {
  const { domains, parameters } = space;
  const [differing, conflicting] = [new PairGraph<Row>(), new PairGraph<Row>()];
  for (const row of space.dropRemovedRows()) {
    if (space.spend(0)) yield;
    const { constraint, scope } = row;
    if (scope.length !== 2 || scope[0] === scope[1]) continue;
    if (
      constraint.kind === 'unequal' &&
      constraint.coefficients[0] === 1 &&
      constraint.coefficients[1] === -1
    )
      differing.add(scope[0], scope[1], 0 - constraint.constant, row);
    else if (constraint.kind === 'atMost' && isClause(constraint, domains)) {
      const [first, second] = literalsOf(constraint);
      conflicting.add(first, second, 0, row);
    }
  }
  for (const graph of [differing, conflicting]) {
    let charged = 0;
    for (const { members, items } of graph.cover(parameters.cliqueWork)) {
      if (space.spend((graph.work - charged) >> 2)) yield;
      charged = graph.work;
      if (graph === differing ? !isWorthAllDifferent(members, space) : members.length < 3) continue;
      const [vertices, offsets] = [members.map(({ vertex }) => vertex), members.map(({ shift }) => shift)];
      for (const row of items) space.replace(row, []);
      space.add(
        graph === differing
          ? { kind: 'allDifferent', variables: vertices, offsets, bounds: false }
          : atMostOf(vertices, 1),
      );
      space.tally('cliques');
    }
  }
}
