import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.js';
import {
  GRAPH_FORMATS,
  type GraphFormat,
  type Name,
  type ParsedGraph,
  type ParseGraphOptions,
} from '../../formats/graphs/data.js';
import { asFlag } from '../advice.js';
import { declareEncoding, type InputFlags, readInput } from '../input.js';

export interface GraphInputFlags extends InputFlags, Omit<ParseGraphOptions, 'format'> {
  inputFormat?: GraphFormat;
  undirected?: boolean;
}

export function declareGraphInput(command: Command): Command {
  return declareEncoding(command)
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
    .option('--separator <character>', "what stands between the table's cells; also tab or space")
    .option('--names <attribute>', 'name the vertices by this attribute, such as label, not by their ids');
}

/** What `use` finds wrong with the graph is reported with the file's name too. */
export async function readGraphInput<Made>(
  path: string,
  flags: GraphInputFlags,
  use: (graph: ParsedGraph) => Made | Promise<Made>,
): Promise<Made> {
  const { parseGraphFor } = await import('../../formats/graphs/index.js');
  const { inputFormat: format, columns, header, separator, decimal, names, weight, unweighted } = flags;
  const options = { format, filename: path, columns, header, separator, decimal, names, weight, unweighted };
  const read = async (text: string, given: ParseGraphOptions): Promise<Made> => {
    const graph = await parseGraphFor(asFlag, text, given);
    const notes = graph.notes?.filter((note) => !(flags.undirected && note.endsWith('use --undirected')));
    return use({ ...graph, notes });
  };
  return readInput(path, flags, (text) =>
    read(text, options).catch(async (error: Error) => {
      if (names !== undefined || !error.message.includes('has no vertex')) throw error;
      // The vertex that was asked for may be there under its label.
      const isLabel = await read(text, { ...options, names: 'label' }).then(Boolean, () => false);
      const doubt = {
        purpose: 'to name the vertices by their labels',
        settings: [{ option: 'names', value: 'label' }],
      };
      throw isLabel ? new InputError(error.message.replace(/; did you mean.*/s, ''), { doubt }) : error;
    }),
  );
}

/** Quotes only a name that would otherwise blur where names or lines end. */
export const spell = (name: Name): string =>
  /\p{Cc}|->|^["\s]|\s$|^$/u.test(String(name)) ? JSON.stringify(name) : String(name);
