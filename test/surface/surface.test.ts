// What a release promises. A change to these snapshots may add to them, and never take away: npx vitest run surface -u
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { ROOT, scratchFolder } from '../support/command.js';
import { expectSampleToRun } from '../support/samples.js';

const ENTRIES = { tremaux: 'index', 'tremaux/async': 'async/index', 'tremaux/formats': 'formats/index' };
const fileOf = (entry) => join(ROOT, `dist/${ENTRIES[entry]}.d.ts`);
const program = ts.createProgram(Object.keys(ENTRIES).map(fileOf), {
  module: ts.ModuleKind.NodeNext,
  types: [],
});
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const target = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const exportsOf = (entry) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(fileOf(entry)))).map(target);

/** With the package's own types that these mention, exported or not. */
function declarationsOf(symbols) {
  const declarations = new Set(symbols.flatMap((symbol) => symbol.declarations));
  const visit = (node) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    for (const found of (symbol && target(symbol).declarations) || []) {
      const isOwn =
        found.getSourceFile().fileName.includes('/dist/') &&
        !found.getSourceFile().fileName.includes('/node_modules/');
      if (isOwn && (ts.isVariableDeclaration(found) || (found.parent && ts.isSourceFile(found.parent))))
        declarations.add(found);
    }
    ts.forEachChild(node, visit);
  };
  for (const declaration of declarations) visit(declaration);
  return [...declarations].map((node) =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^(export )?(declare )?/, '')
      .replace(/^ *private .*\n/gm, ''),
  );
}

test('the public API', async () => {
  const names = Object.keys(ENTRIES).map(
    (entry) =>
      `${entry}: ${exportsOf(entry)
        .map(({ name }) => name)
        .sort()
        .join(', ')}`,
  );
  const declarations = declarationsOf(Object.keys(ENTRIES).flatMap(exportsOf)).sort();
  await expect(`${[...names, ...declarations].join('\n\n')}\n`).toMatchFileSnapshot('api.txt');
});

test.each(Object.keys(ENTRIES))('each export of %s has a doc comment', (entry) => {
  const bare = exportsOf(entry).filter((symbol) => symbol.getDocumentationComment(checker).length === 0);
  expect(bare.map(({ name }) => name)).toEqual([]);
});

test.each(Object.keys(ENTRIES))('each verb and factory of %s has an example that runs', (entry) => {
  const functions = exportsOf(entry).filter(
    ({ flags, name }) => flags & ts.SymbolFlags.Function || name === 'Model',
  );
  const exampleOf = (symbol) => symbol.getJsDocTags().find(({ name }) => name === 'example')?.text;
  expect(functions.filter((symbol) => !exampleOf(symbol)).map(({ name }) => name)).toEqual([]);
  const imports = (from, except = []) =>
    `import { ${exportsOf(from)
      .filter(({ flags, name }) => flags & ts.SymbolFlags.Value && !except.includes(name))
      .map(({ name }) => name)} } from '${from}';`;
  const own = functions.map(({ name }) => name);
  const blocks = functions.map((symbol) => `{\n${ts.displayPartsToString(exampleOf(symbol))}\n}`);
  // Examples name files from the project's root, and some write their own.
  const folder = scratchFolder();
  symlinkSync(join(ROOT, 'examples'), join(folder, 'examples'));
  expectSampleToRun(
    [
      imports(entry),
      entry === 'tremaux' ? '' : imports('tremaux', own),
      `process.chdir(${JSON.stringify(folder)});`,
      ...blocks,
    ].join('\n'),
  );
});

test("the command's flags", async () => {
  const usageOf = (command) => {
    const flags = command.options.map(
      ({ flags, argChoices }) => `  ${flags}${argChoices ? ` (${argChoices.join(', ')})` : ''}\n`,
    );
    return `${[command.name(), ...command.registeredArguments.map((argument) => `<${argument.name()}>`)].join(' ')}\n${flags.join('')}`;
  };
  const verbs = createProgram().commands;
  const usages = new Set([...verbs, ...verbs.flatMap((verb) => verb.commands)].map(usageOf));
  await expect([...usages].join('')).toMatchFileSnapshot('flags.txt');
});
