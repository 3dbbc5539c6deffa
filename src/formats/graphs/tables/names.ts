// Almost any text can be cut into rows of two words. Words that hold a piece of syntax show that it never was a list of edges.
import { show } from '../../../core/errors.js';
import { ParseError } from '../../parse-error.js';
import { doubtOver } from '../data.js';
import type { Ends } from '../end-names.js';
import { COMMENT, type Row, shapeOf } from './table.js';

/** A bullet, markup, a word of punctuation alone, or a mark that ends a statement. */
const SYNTAX = /^([-*+•]|\d+[.)])(\s|$)|^<|(^|\s)[^\p{L}\p{N}\p{Emoji_Presentation}\s]+$|[;,:]$/u;
/** What may set a label, a weight or a second name off from a name. */
const DECORATION = /\s*[[({<|,;&]\s*|\.$/;

const isUnbalanced = (name: string): boolean => name.split(/[([{<]/).length !== name.split(/[)\]}>]/).length;

/** Under a header that names the ends, only comments and lists are looked for. A name at both ends of edges is beyond doubt. */
export function requireNames(rows: readonly Row[], [from, to]: Ends, areNamed: boolean): void {
  const isPlain = (name = areNamed ? '' : '?'): boolean => /^\w*$/.test(name);
  if (rows.every(({ cells }) => isPlain(cells[from]) && isPlain(cells[to]))) return;
  const edges = rows.filter(({ cells }) => cells[to]);
  const [starts, ends] = [from, to].map((column) => new Set(edges.map(({ cells }) => cells[column])));
  const isVertex = (name: string): boolean => starts.has(name) || ends.has(name);
  const areInSeries = edges.every(({ cells }) => shapeOf(cells[from]) && shapeOf(cells[to]));

  function likenessOf(name: string, column: number): string | undefined {
    const isMarked =
      column === 0 && COMMENT.test(name) && (/^\W+\s/.test(name) || isVertex(name.replace(COMMENT, '')));
    if (isMarked || (name.includes(' # ') && isVertex(name.split(' # ')[0]))) return 'a comment';
    if (/[\s,;]/.test(name) && name.split(/[\s,;]+/).every(isVertex)) return 'a list of vertices';
    if (areNamed) return undefined;
    const isDecorated = DECORATION.test(name) && name.split(DECORATION).some(isVertex);
    const isStray = !isVertex(name) && (areInSeries ? !shapeOf(name) : !/^[\p{L}\d]/u.test(name));
    return SYNTAX.test(name) || isUnbalanced(name) || isDecorated || isStray
      ? 'part of another format'
      : undefined;
  }

  for (const { line, cells } of rows) {
    for (const column of [from, to]) {
      const name = cells[column];
      const likeness = name && !(starts.has(name) && ends.has(name)) && likenessOf(name, column);
      if (!likeness) continue;
      const doubt = doubtOver('columns', [[from + 1, to + 1]], 'if it is a vertex');
      throw new ParseError(line, `${show(name)} would be a vertex, but looks like ${likeness}`, doubt);
    }
  }
}
