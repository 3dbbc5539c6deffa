// What the comments and titles above a table say about it.
import { linesOf } from '../../lines.js';
import { doubtOver, type Note } from '../data.js';
import { COMMENT } from './table.js';

/** SNAP's "Undirected graph: ...", and the ways in which people say the same. */
const SAYS_UNDIRECTED =
  /^((this|it) is |the )?(an? )?(simple |weighted,? |unweighted,? )*((graph|network|edges|type|kind)(\s*[:=]| is| are)\s*)?undirected\b(?!\s*[:=?]\s*(false|no|0))|^directed\s*[:=]\s*(false|no|0)\b/i;

/** So does any other remark with the word, such as "Roads (undirected)", unless it may be speaking of another graph. */
const saysUndirected = (remark: string): boolean =>
  SAYS_UNDIRECTED.test(remark) ||
  (/\bundirected\b/i.test(remark) && !/\b(directed|not?|false|0|from|into|was)\b/i.test(remark));

export interface Preamble {
  readonly isUndirected: boolean;
  /** NetworkX heads its adjacency lists, and none of its edge lists, with the time. */
  readonly writer: 'NetworkX' | 'KONECT' | 'KONECT, bipartite' | undefined;
  readonly notes: Note[];
}

/** `firstLine` is where the table's header or data starts. */
export function readPreamble(text: string, firstLine: number): Preamble {
  const remarks: string[] = [];
  for (const { number, text: line } of linesOf(text.slice(0, 1 << 16))) {
    if (!COMMENT.test(line.trim()) && number >= firstLine) break;
    remarks.push(line.replace(/^[\s#%/*",;]+/, '').slice(0, 1000));
  }
  const [, konect] = /^\s*%\s*(sym|asym|bip)\b[ \t]*[a-z_]*[ \t]*[\r\n]/.exec(text) ?? [];
  const isUndirected = konect ? konect !== 'asym' : remarks.some(saysUndirected);
  const notes: Note[] = [];
  if (konect === 'bip')
    notes.push({
      text: 'the two columns number two separate sets of vertices, which are named L1, L2, … and R1, R2, …',
    });
  if (!isUndirected && remarks.some((remark) => /\bundirected\b/i.test(remark))) {
    const doubt = doubtOver('undirected', [true], 'to take every edge both ways');
    notes.push({
      text: 'a remark at the top has the word "undirected", but does not say that this graph is',
      doubt,
    });
  }
  if (konect) return { isUndirected, writer: konect === 'bip' ? 'KONECT, bipartite' : 'KONECT', notes };
  return { isUndirected, writer: /^GMT \w{3} \w{3} /.test(remarks[1] ?? '') ? 'NetworkX' : undefined, notes };
}
