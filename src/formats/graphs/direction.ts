// The ways in which a file's fields say whether edges are directed.

const KINDS = new Map([
  ['directed', false],
  ['undirected', true],
  ['mutual', true],
]);
const YES = /^(true|yes|y|1)$/;
const NO = /^(false|no|n|0)$/;

/** Whether a field with this name and value says "undirected". Undefined if it says nothing of direction. */
export function saysUndirected(name: string, value: unknown): boolean | undefined {
  if (typeof value === 'object') return undefined;
  const word = String(value).toLowerCase();
  const [, claim] = /^(?:is[ _]?)?(directed|undirected|bidirectional)$/.exec(name.toLowerCase()) ?? [];
  if (claim && (YES.test(word) || NO.test(word))) return YES.test(word) !== (claim === 'directed');
  return claim || /^$|type$|kind$|direction|default$/i.test(name) ? KINDS.get(word) : undefined;
}
