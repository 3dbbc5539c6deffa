// What the comments and titles above a table say about it.
import { linesOf } from '../../lines.js';
import type { Note } from '../data.js';
import { COMMENT } from './table.js';

/** SNAP's "Undirected graph: ...", and the ways in which people say the same. */
const SAYS_UNDIRECTED =
  /^((this|it) is |the )?(an? )?(simple |weighted,? |unweighted,? )*((graph|network|edges|type|kind)(\s*[:=]| is| are)\s*)?undirected\b(?!\s*[:=?]\s*(false|no|0))|^directed\s*[:=]\s*(false|no|0)\b/i;

export interface Preamble {
  readonly isUndirected: boolean;
  /** KONECT's files have a weight and a time after the two ends. */
  readonly isKonect: boolean;
  /** Whether the two columns number two separate sets of vertices. */
  readonly isBipartite: boolean;
  /** NetworkX heads its adjacency lists, and none of its edge lists, with the time. */
  readonly isFromNetworkX: boolean;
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
  const isUndirected = konect ? konect !== 'asym' : remarks.some((remark) => SAYS_UNDIRECTED.test(remark));
  const doubt = {
    purpose: 'to take every edge both ways',
    settings: [{ option: 'undirected', value: true }],
  };
  const isMentioned = !isUndirected && remarks.some((remark) => /\bundirected\b/i.test(remark));
  return {
    isUndirected,
    isKonect: konect !== undefined,
    isBipartite: konect === 'bip',
    isFromNetworkX: /^GMT \w{3} \w{3} /.test(remarks[1] ?? ''),
    notes: isMentioned
      ? [{ text: 'a remark at the top has the word "undirected", but the edges are read as directed', doubt }]
      : [],
  };
}
