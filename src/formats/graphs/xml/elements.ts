// Reads an XML file as a stream of elements, for GraphML and GEXF.
import { SaxesParser } from 'saxes';
import { ParseError } from '../../parse-error.js';

const MAX_NESTING = 1000;

export interface Element {
  /** Without its prefix. */
  readonly name: string;
  /** Whether it belongs to the format itself: it and all above it are in the root's namespace. */
  readonly isOwn: boolean;
  readonly parent: Element | undefined;
  readonly attributes: Record<string, string>;
  readonly line: number;
  /** For the reader to gather what the elements inside this one say. */
  readonly data: Record<string, string>;
  text: string;
}

export function required({ name, attributes, line }: Element, attribute: string): string {
  if (attributes[attribute] === undefined) throw new ParseError(line, `this ${name} has no ${attribute}`);
  return attributes[attribute];
}

/** Hands over each element as it closes. Only elements with the names in `withText` keep their text. */
export function readElements(
  text: string,
  root: string,
  withText: string[],
  close: (element: Element) => void,
): void {
  // Files that use a prefix without declaring it are common enough, and each such prefix is a namespace of its own.
  const parser = new SaxesParser({ xmlns: true, resolvePrefix: (prefix: string) => prefix || undefined });
  let [open, depth, namespace]: [Element | undefined, number, string] = [undefined, 0, ''];
  parser.on('opentag', ({ local: name, uri, attributes: given }) => {
    const { line } = parser;
    if (depth === 0 && name !== root) throw new ParseError(line, `expected <${root}>, not <${name}>`);
    if (depth === 0) namespace = uri;
    if (++depth > MAX_NESTING) throw new ParseError(line, `elements may nest ${MAX_NESTING} deep at most`);
    const attributes: Record<string, string> = {};
    for (const key in given) attributes[key] = given[key].value;
    const isOwn = (uri === namespace || uri === '') && (open?.isOwn ?? true);
    open = { name, isOwn, parent: open, attributes, line, data: Object.create(null), text: '' };
  });
  parser.on('closetag', () => {
    close(open as Element);
    open = open?.parent;
    depth--;
  });
  const addText = (more: string): void => {
    if (open && withText.includes(open.name)) open.text += more;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', (error) => {
    throw new ParseError(parser.line, error.message.replace(/^\d+:\d+: /, ''));
  });
  // A declaration must come first, so blank lines before one move behind it, where they keep the line numbers.
  parser.write(text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1')).close();
}
