// JSON with a list of edges and perhaps one of nodes: D3, NetworkX, graphology, graphlib, Cytoscape and their like.
import { InputError, show } from '../../../core/errors.js';
import { attributeOf, nameVertices, readWeights } from '../attributed.js';
import type { EdgeData, Name, Note, ParseGraphOptions, Reading } from '../data.js';
import { saysUndirected } from '../direction.js';
import { endsNamedBy, endsPairedBy } from '../end-names.js';
import { type Fields, isFields, toName } from './fields.js';

export interface NodeLink {
  readonly edges: readonly unknown[];
  readonly nodes?: readonly unknown[];
  /** Whether an edge may mention a vertex that is not among the nodes. */
  readonly allowsUnlisted?: boolean;
  /** The objects that may say whether the graph is directed. The first that says so counts. */
  readonly headers: readonly unknown[];
}

interface Link {
  readonly ends: [Name, Name];
  readonly attributes: Fields;
  /** The fields beside the ends, which alone may say that the edge is undirected. */
  readonly own: Fields;
}

const END_FIELDS = [
  ['source', 'target'],
  ['from', 'to'],
  ['source', 'to'],
  ['from', 'target'],
  ['u', 'v'],
  ['v', 'w'],
];

/** graphology keeps the user's attributes under `attributes`, Cytoscape under `data`, and graphlib under `value`. */
function innerOf({ attributes, data, value, metadata }: Fields): Fields {
  const inner = [metadata, value, attributes, data].filter(isFields);
  return inner.length === 1 ? inner[0] : Object.assign({}, ...inner);
}

function endFieldsOf(fields: Fields): string[] | undefined {
  const known = END_FIELDS.find(([from, to]) => from in fields && to in fields);
  if (known) return known;
  const keys = Object.keys(fields);
  const named = [endsNamedBy(keys), endsPairedBy(keys)].find((pairs) => pairs.length > 0);
  return named?.length === 1 ? named[0].map((place) => keys[place]) : undefined;
}

function readLink(edge: unknown, index: number): Link {
  const isTuple = Array.isArray(edge) && edge.length <= 3;
  const outer: Fields = isTuple
    ? { ...(isFields(edge[2]) ? edge[2] : { weight: edge[2] ?? null }), source: edge[0], target: edge[1] }
    : isFields(edge)
      ? edge
      : {};
  const inner = innerOf(outer);
  // The ends may lie inside `data`, but an attribute there never overrides ends that lie outside.
  const own = endFieldsOf(outer) ? outer : inner;
  const [fromField = '', toField = ''] = endFieldsOf(own) ?? [];
  // D3 replaces each end with its node, and a graph that is saved after that has them so.
  const [from, to] = [own[fromField], own[toField]].map((end) => toName(isFields(end) ? end.id : end));
  if (from === undefined || to === undefined)
    throw new InputError(`edge ${index + 1} needs a source and a target, but is ${show(edge)}`);
  const { [fromField]: _from, [toField]: _to, ...others } = own;
  const graphlibWeight = fromField === 'v' && typeof outer.value === 'number' ? { weight: outer.value } : {};
  return {
    ends: [from, to],
    own,
    attributes: own === outer ? { ...others, ...graphlibWeight, ...inner } : { ...outer, ...others },
  };
}

/** Whether one of these fields says "undirected". Undefined if none speaks of direction. */
export function directionIn(fields: unknown): boolean | undefined {
  if (!isFields(fields)) return undefined;
  for (const name in fields) {
    const undirected = saysUndirected(name, fields[name]);
    if (undirected !== undefined) return undirected;
  }
  return undefined;
}

/** The field that names every node, and the names. A field of the node itself comes before one of its attributes. */
function idsOf(nodes: readonly Fields[]): [field: string, ids: Name[]] {
  const inners = nodes.map(innerOf);
  const isGraphlib = nodes.every((node) =>
    Object.keys(node).every((key) => ['v', 'value', 'parent'].includes(key)),
  );
  for (const fields of [
    isGraphlib ? ['v'] : [],
    ['id', 'key'],
    ['name', 'label'],
    ['Id', 'ID', 'Name', 'Label'],
  ]) {
    for (const holders of [nodes, inners]) {
      for (const field of fields) {
        if (holders.every((holder) => toName(holder[field]) !== undefined))
          return [field, holders.map((holder) => toName(holder[field]) as Name)];
      }
    }
  }
  return ['index', [...nodes.keys()]];
}

/**
 * Returns the name that each end of an edge stands for. Ends are ids, but numbers among ids that are text are
 * places in the list of nodes, as in D3, or else those ids, as in NetworkX's Cytoscape export.
 */
function readNodes(
  given: readonly unknown[],
  links: readonly Link[],
  asked: string | undefined,
): Map<Name, Name> {
  const nodes = given.map((node) => (isFields(node) ? node : { id: node }));
  const [field, ids] = idsOf(nodes);
  const ends = links.flatMap((link) => link.ends);
  let keys = ids;
  const isByPlace = asked === 'index' && !nodes.some((node) => 'index' in innerOf(node));
  const attribute = isByPlace ? undefined : asked;
  if (
    ends.length > 0 &&
    ids.every((id) => typeof id === 'string') &&
    ends.every((end) => typeof end === 'number')
  ) {
    const known = new Set(ids);
    const fitsIds = ends.every((end) => known.has(String(end)));
    const fitsPlaces =
      ends.every((end) => end in ids) && !nodes.every((node) => isFields(node.data) && !(field in node));
    const differ = fitsIds && fitsPlaces && ends.some((end) => ids[end] !== String(end));
    if (differ && !isByPlace && asked !== field)
      throw new InputError("the edges' ends could be the nodes' ids, or their places in the list", {
        doubt: {
          purpose: 'to say which',
          settings: [field, 'index'].map((value) => ({ option: 'names', value })),
        },
      });
    if (!fitsIds || isByPlace) keys = [...ids.keys()];
  }
  const labelOf = (node: Fields): unknown =>
    toName(attributeOf({ ...node, ...innerOf(node) }, attribute as string));
  const labeled = nodes.map((node, index): [Name, unknown] => [
    keys[index],
    attribute ? labelOf(node) : ids[index],
  ]);
  return nameVertices(labeled, attribute ?? field);
}

export function readNodeLink(
  { edges, nodes, allowsUnlisted, headers }: NodeLink,
  options: ParseGraphOptions,
): Reading {
  const notes: Note[] = [];
  const links = edges.map(readLink);
  const names = nodes ? readNodes(nodes, links, options.names) : new Map<Name, Name>();
  const nameOf = (end: Name, index: number): Name => {
    const name =
      names.get(end) ??
      (nodes && !allowsUnlisted ? names.get(typeof end === 'number' ? String(end) : Number(end)) : end);
    if (name === undefined)
      throw new InputError(`edge ${index + 1} mentions ${show(end)}, which is not among the nodes`);
    return name;
  };

  const stated = headers.map(directionIn).find((undirected) => undirected !== undefined);
  const { weights, unread } = readWeights(
    links.map(({ attributes }) => attributes),
    options.weight,
    (edge, reason) => new InputError(`edge ${edge + 1}: ${reason}`),
  );
  let overruled = 0;
  const read = links.map(({ ends, own }, index) => {
    const claimed = directionIn(own);
    // NetworkX writes the user's attributes beside the ends, so what the graph says of itself has the last word.
    const undirected = own.undirected === true || (stated ?? claimed ?? false);
    if (claimed !== undefined && claimed !== undirected) overruled++;
    return { from: nameOf(ends[0], index), to: nameOf(ends[1], index), weight: weights?.[index], undirected };
  });
  if (overruled > 0)
    notes.push({
      text: `the graph says that it is ${stated ? 'undirected' : 'directed'}, so the ${overruled} edges that say otherwise are read so too`,
    });
  const directed = read.length > 0 ? read.some(({ undirected }) => !undirected) : !stated;
  if (!directed) for (const edge of read) edge.undirected = false;
  const graph: EdgeData = { vertices: [...names.values()], edges: read, directed, ...(unread && { unread }) };
  return { graph, notes };
}
