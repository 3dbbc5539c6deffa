// Bytes on the way in, and control characters on the way out.
import { readFileSync } from 'node:fs';
import { parseGraph } from 'tremaux/formats';
import { expect, test } from 'vitest';
import { expectRefusal, scratchFile, tremaux } from '../support/command.js';

test.each([
  ['UTF-16LE', Buffer.from('\ufeffKöln €\r\n€ Köln', 'utf16le'), []],
  ['UTF-16BE', Buffer.from('\ufeffKöln €\r\n€ Köln', 'utf16le').swap16(), []],
  ['a mark that overrules the flag', Buffer.from('\ufeffKöln €\n€ Köln'), ['--encoding', 'latin1']],
  ['windows-1252', Buffer.from('Köln \x80\n\x80 Köln', 'latin1'), ['--encoding', 'latin1']],
])('reads %s', (_, bytes, flags) => {
  expect(tremaux(['list', 'cycles', '-', ...flags], bytes).stdout).toBe('Köln -> € -> Köln\n');
});

test('every input takes an encoding, and the error names the flag', () => {
  for (const [problem, text] of [
    ['queens', '1'],
    ['cover', 'a\na'],
    ['subsets', ''],
    ['sudoku', '1234341221434321'],
  ])
    expect(tremaux(`count ${problem} - --encoding utf-16le`, Buffer.from(text, 'utf16le')).stdout).toBe(
      '1\n',
    );
  expectRefusal('count cycles -', /not UTF-8 text.*--encoding/, Buffer.from('Köln Bonn', 'latin1'));
  expectRefusal('count cycles -', /--encoding utf-16le/, Buffer.from('a b\nb a', 'utf16le'));
  expectRefusal('count cycles - --encoding klingon', /--encoding takes a name/, 'a b');
});

const NAME = 'a\x1b[2J\x07\x7f\x9b';
const GRAPH = JSON.stringify({ [NAME]: ['b'], b: [NAME] });
const MODULE = `import { problem } from 'tremaux';
const name = ${JSON.stringify(NAME)};
export const render = () => '\\x1b[31m' + name;
export default ({ fails }) => problem({
  start: () => [], choices: (s) => (s.length ? [] : [name]), undo: (s) => { s.pop(); }, isSolution: (s) => s.length > 0,
  apply: (s) => { if (fails) throw new Error(name); s.push(name); },
});`;

test.each([
  ['list cycles -', GRAPH],
  ['list cycles - --json', GRAPH],
  ['list cycles - --format dot', GRAPH],
  ['trace cycles -', GRAPH],
  ['find colorings - --colors 2', GRAPH],
  ['count cycles -', `${NAME} b\nc d`],
  ['count cycles -', `from,${NAME}\na,b`],
  ['list cover -', `${NAME}\n${NAME}`],
  ['list subsets -', NAME],
  [`count cycles ${NAME}`, ''],
  [`count queens 4 --${NAME}`, ''],
  ['list MODULE', ''],
  ['trace MODULE', ''],
  ['list MODULE --params {"fails":true}', ''],
])('no control character comes out of %j', (args, input) => {
  const { stdout, stderr } = tremaux(
    args.replace('MODULE', () => scratchFile('m.js', MODULE)),
    input,
  );
  expect(stdout + stderr).toContain('\\u009b');
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n\t]/u);
});

test('escaped output still reads back', async () => {
  expect(JSON.parse(tremaux('list cycles - --json', GRAPH).stdout)).toEqual([NAME, 'b']);
  expect((await parseGraph(tremaux('list cycles - --format dot', GRAPH).stdout)).edges).toHaveLength(2);
});

test('a page on standard output is the page that a file gets', () => {
  const file = scratchFile('page.html', '');
  tremaux(['view', 'queens', '4', '-o', file]);
  expect(tremaux('view queens 4').stdout).toBe(readFileSync(file, 'utf8'));
});
