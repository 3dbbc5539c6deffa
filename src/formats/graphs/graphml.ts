import { SaxesParser } from 'saxes';
import { show } from '../../core/errors.js';
import { ParseError } from '../parse-error.js';
import {
  type EdgeData,
  type Name,
  nameVertices,
  noEdges,
  type ParseGraphOptions,
  WeightAttribute,
} from './data.js';

const MAX_NESTING = 1000;

/** An open element, with the `data` found directly inside it. */
interface Element {
  readonly name: string;
  readonly attributes: Record<string, string>;
  readonly line: number;
  readonly data: Record<string, string>;
  text: string;
}

/** Takes the elements as they close. Nested graphs are flattened, and ports are ignored. */
class Builder {
  readonly open: Element[] = [];
  readonly nodes: [id: string, name: string | undefined][] = [];
  readonly edges: {
    from: string;
    to: string;
    weight: number | undefined;
    undirected: boolean;
    line: number;
  }[] = [];
  readonly weights: WeightAttribute;
  graphs = 0;
  isDirected = true;
  private readonly nameAttribute: string | undefined;
  private readonly keyNames = new Map<string, string>();
  private readonly defaults: Record<string, Record<string, string>> = { node: {}, edge: {} };

  constructor(options: ParseGraphOptions) {
    this.weights = new WeightAttribute(options.weight);
    this.nameAttribute = options.names;
  }

  close(): void {
    const element = this.open.pop() as Element;
    const { name, attributes, line, text } = element;
    const parent = this.open.at(-1);
    const required = (attribute: string): string => {
      if (attributes[attribute] === undefined) throw new ParseError(line, `this ${name} has no ${attribute}`);
      return attributes[attribute];
    };
    if (!parent && name !== 'graphml') throw new ParseError(line, `expected <graphml>, not <${name}>`);
    if (name === 'hyperedge') throw new ParseError(line, 'hyperedges are not supported');
    if (name === 'data' && parent)
      parent.data[this.keyNames.get(attributes.key) ?? attributes.key] = text.trim();
    if (name === 'default' && parent) parent.text = text.trim();
    if (name === 'key') this.closeKey(element, required('id'));
    if (name === 'graph' && parent?.name === 'graphml') {
      if (this.graphs++ > 0)
        throw new ParseError(line, 'the file holds a second graph: keep one in each file');
      this.isDirected = attributes.edgedefault !== 'undirected';
    }
    if (parent?.name !== 'graph') return;
    const data = { ...this.defaults[name], ...element.data };
    if (name === 'node') this.nodes.push([required('id'), this.nameAttribute && data[this.nameAttribute]]);
    if (name === 'edge') {
      const undirected = attributes.directed
        ? ['false', '0'].includes(attributes.directed)
        : parent.attributes.edgedefault === 'undirected';
      const weight = this.weights.of(data, (reason) => new ParseError(line, reason));
      this.edges.push({ from: required('source'), to: required('target'), weight, undirected, line });
    }
  }

  private closeKey({ attributes, text }: Element, id: string): void {
    const name = attributes['attr.name'] ?? id;
    this.keyNames.set(id, name);
    for (const [kind, defaults] of Object.entries(this.defaults)) {
      if (text.trim() && [kind, 'all', undefined].includes(attributes.for)) defaults[name] = text.trim();
    }
  }
}

export function read(text: string, options: ParseGraphOptions): EdgeData {
  const builder = new Builder(options);
  const parser = new SaxesParser();
  const addText = (more: string): void => {
    const element = builder.open.at(-1);
    if (element?.name === 'data' || element?.name === 'default') element.text += more;
  };
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name: name.replace(/.*:/, ''), attributes, line: parser.line, data: {}, text: '' };
    if (builder.open.push(element) > MAX_NESTING)
      throw new ParseError(parser.line, `elements may nest ${MAX_NESTING} deep at most`);
  });
  parser.on('closetag', () => builder.close());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', (error): never => {
    throw new ParseError(parser.line, error.message.replace(/^\d+:\d+: /, ''));
  });
  // A declaration must come first, so blank lines before one move behind it, where they keep the line numbers.
  parser.write(text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1')).close();
  if (builder.graphs === 0) throw new ParseError(1, 'there is no <graph> element');
  builder.weights.finish();

  const ids = builder.nodes.map(([id]): [string, string] => [id, id]);
  const names: Map<Name, Name> = options.names ? nameVertices(builder.nodes, options.names) : new Map(ids);
  const directed =
    builder.edges.length > 0
      ? builder.edges.some(({ undirected }: { undirected: boolean }): boolean => !undirected)
      : builder.isDirected;
  const edges = builder.edges.map(({ from, to, weight, undirected, line }) => {
    const unknown = [from, to].find((id) => !names.has(id));
    if (unknown !== undefined) throw new ParseError(line, `no node has the id ${show(unknown)}`);
    return {
      from: names.get(from) as Name,
      to: names.get(to) as Name,
      weight,
      undirected: directed && undirected,
    };
  });
  return { ...noEdges(directed), vertices: [...names.values()], edges };
}
