// Pajek: `*Vertices N` with a line for each vertex that has a label, and then sections of edges and arcs.
import { InputError, show } from '../../core/errors.js';
import { linesOf } from '../lines.js';
import { ParseError } from '../parse-error.js';
import { nameVertices } from './attributed.js';
import { type Name, type Note, type ParseGraphOptions, type Reading, requireSize, toNumber } from './data.js';
import { numbersUpTo, readVertex, readWeight } from './numbered.js';

const EDGE_SECTIONS = ['edges', 'arcs', 'edgeslist', 'arcslist', 'matrix'];
/** A project file goes on with data about the vertices, which is no part of the graph. */
const OTHER_SECTIONS = ['partition', 'vector', 'permutation', 'cluster', 'hierarchy'];

interface NumberedEdge {
  readonly from: number;
  readonly to: number;
  readonly weight: number | undefined;
  readonly undirected: boolean;
}

class Network {
  size = -1;
  readonly labels = new Map<number, string>();
  readonly edges: NumberedEdge[] = [];
  /** In a two-mode network, how many of the vertices are of the first kind. They are a matrix's rows, and the others its columns. */
  private firstMode = 0;
  private section = 'network';
  private matrixRows = 0;

  /** Starts the section that a line such as `*Arcs` names. */
  open([heading, ...fields]: string[], line: number): void {
    this.close(line);
    const section = heading.slice(1).toLowerCase();
    if (section === 'vertices' && OTHER_SECTIONS.includes(this.section)) return;
    this.section = section;
    if (section === 'vertices' || section === 'network') {
      if (this.size >= 0) throw new ParseError(line, 'the file holds a second graph: keep one in each file');
      if (section === 'network') return;
      if (!/^\d+$/.test(fields[0])) throw new ParseError(line, 'expected the number of vertices');
      this.size = Number(fields[0]);
      this.firstMode = Number(fields[1] ?? 0);
      if (!Number.isInteger(this.firstMode) || this.firstMode < 0 || this.firstMode > this.size)
        throw new ParseError(
          line,
          `a second number counts the vertices of the first mode, and cannot be ${show(fields[1])}`,
        );
      requireSize(line, this.size, 0);
    } else if (!EDGE_SECTIONS.includes(section) && !OTHER_SECTIONS.includes(section))
      throw new ParseError(line, `${show(heading)} is not a section of a Pajek network`);
    else if (this.size < 0) throw new ParseError(line, '*Vertices must come first');
  }

  close(line: number): void {
    const rows = this.firstMode || this.size;
    if (this.section === 'matrix' && this.matrixRows !== rows)
      throw new ParseError(line, `the matrix has ${this.matrixRows} rows, but needs ${rows}`);
    this.matrixRows = 0;
  }

  addLine(fields: string[], line: number): void {
    const { section, size, firstMode } = this;
    if (OTHER_SECTIONS.includes(section)) return;
    if (section === 'network') {
      if (fields.every((field) => /^\d+$/.test(field)))
        throw new ParseError(line, '*Vertices must come first');
      // Any other line above the vertices is a title.
      return;
    }
    const undirected = section.startsWith('edges') || (section === 'matrix' && firstMode > 0);
    const add = (from: number, to: number, weight?: number): void =>
      requireSize(line, 0, this.edges.push({ from, to, weight, undirected }));
    if (section === 'matrix') {
      const [rows, columns] = [firstMode || size, size - firstMode];
      if (fields.length !== columns || ++this.matrixRows > rows)
        throw new ParseError(line, `the matrix must have ${rows} rows of ${columns} numbers`);
      for (const [column, weight] of fields.map((field) => readWeight(field, line)).entries())
        if (weight !== 0) add(this.matrixRows, firstMode + column + 1, weight);
      return;
    }
    const vertex = readVertex(fields[0], size, line);
    if (section === 'vertices') {
      if (this.labels.has(vertex)) throw new ParseError(line, `the vertex ${vertex} is listed twice`);
      if (fields.length > 1) this.labels.set(vertex, fields[1]);
    } else if (section.endsWith('list'))
      for (const field of fields.slice(1)) add(vertex, readVertex(field, size, line));
    else {
      // A weight may be followed, or replaced, by instructions for drawing, such as `c Red`.
      const hasWeight = /^[-+.\d]/.test(fields[2] ?? '');
      add(vertex, readVertex(fields[1], size, line), hasWeight ? readWeight(fields[2], line) : undefined);
    }
  }
}

function fieldsOf(text: string, line: number): string[] {
  if (!text.includes('"')) return text.split(/\s+/);
  // NetworkX leaves the quotes inside a label as they are, so only a quote before a space closes one.
  return Array.from(text.matchAll(/"(.*?)("(?=\s|$)|$)|\S+/gs), ([word, quoted, closing]) => {
    if (closing === '') throw new ParseError(line, 'a quoted label is not closed');
    return quoted ?? word;
  });
}

function namesOf({ size, labels }: Network, asked: string | undefined, notes: Note[]): Name[] {
  const numbers = numbersUpTo(size);
  if (asked !== undefined && asked !== 'id' && asked !== 'label')
    throw new InputError(`a Pajek vertex has an "id" and a "label" to be named by, and no ${show(asked)}`);
  if (asked === 'id' || labels.size === 0) return numbers;
  const names = numbers.map((number) => labels.get(number) ?? String(number));
  if (asked)
    nameVertices(
      names.map((name, index) => [index + 1, name]),
      asked,
    );
  if (new Set(names).size < size) {
    notes.push({ text: 'some vertices share a label, so all are named by their numbers' });
    return numbers;
  }
  if (names.some((name, index) => (toNumber(name) ?? index + 1) !== index + 1) && !asked) {
    const doubt = {
      purpose: 'to name them by their places in the file',
      settings: [{ option: 'names', value: 'id' }],
    };
    notes.push({ text: 'the vertices are named by the numbers in their labels', doubt });
  }
  return names;
}

export function read(text: string, options: ParseGraphOptions): Reading {
  const network = new Network();
  let lastLine = 1;
  for (const { number, text: given } of linesOf(text)) {
    const line = given.trim();
    if (line === '' || /^[%#]/.test(line)) continue;
    if (line.startsWith('*')) network.open(line.split(/\s+/), number);
    else network.addLine(fieldsOf(line, number), number);
    lastLine = number;
  }
  network.close(lastLine);
  if (network.size < 0) throw new ParseError(1, 'there is no *Vertices line');

  const notes: Note[] = [];
  const vertices = namesOf(network, options.names, notes);
  const directed = network.edges.some(({ undirected }) => !undirected);
  const edges = network.edges.map(({ from, to, weight, undirected }) => ({
    from: vertices[from - 1],
    to: vertices[to - 1],
    weight: options.weight === false ? undefined : weight,
    undirected: directed && undirected,
  }));
  return { graph: { vertices, edges, directed }, notes };
}
