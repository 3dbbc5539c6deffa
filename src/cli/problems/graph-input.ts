import { type Command, Option } from 'commander';
import {
  GRAPH_FORMATS,
  type GraphFormat,
  type Name,
  type ParsedGraph,
  type ParseGraphOptions,
} from '../../formats/graphs/data.js';
import { readInput } from '../input.js';

export interface GraphInputFlags extends Omit<ParseGraphOptions, 'format'> {
  inputFormat?: GraphFormat;
}

export function declareGraphInput(command: Command): Command {
  return command
    .argument('<graph>', 'a file, or - for standard input')
    .addOption(
      new Option('--input-format <format>', 'by default told from the name or the text').choices(
        GRAPH_FORMATS,
      ),
    )
    .option(
      '--columns <from,to>',
      "the table's columns that hold an edge's ends, by name or number",
      (text) => text.split(',').map((name) => name.trim()),
    )
    .option('--header', "the table's first row is a header")
    .option('--no-header', "the table's first row is an edge")
    .option('--names <attribute>', 'name the vertices of GraphML or JSON by this, not by their ids');
}

/** What `use` finds wrong with the graph is reported with the file's name too. */
export async function readGraphInput<Made>(
  path: string,
  { inputFormat: format, columns, header, decimal, names, weight }: GraphInputFlags,
  use: (graph: ParsedGraph) => Made | Promise<Made>,
): Promise<Made> {
  const { parseGraph } = await import('../../formats/graphs/index.js');
  const options = { format, filename: path, columns, header, decimal, names, weight };
  return readInput(path, async (text) => use(await parseGraph(text, options)));
}

/** Quotes only a name that would otherwise blur where names or lines end. */
export const spell = (name: Name): string =>
  /\p{Cc}|->|^["\s]|\s$|^$/u.test(String(name)) ? JSON.stringify(name) : String(name);
