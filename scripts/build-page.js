// Joins a page's markup, styles and script into one file, with a policy that forbids every request.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build } from 'rolldown';

const SWITCHES = {
  '#node': resolve('src/async/no-node.ts'),
  '#kernels': resolve('src/platform/no-kernels.ts'),
  '#gpu': resolve('src/platform/gpu-web.ts'),
  '#import': resolve('src/platform/import-web.ts'),
};

const read = (name) => readFileSync(join('src/page', name), 'utf8');
const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export function noticeOf(folder) {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((each) => /^licen[sc]e/i.test(each));
  return `${name}: ${license}\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}

/** The script, headed by the licenses of the packages in it. */
export async function bundle(entry, define = {}) {
  const {
    output: [{ code, moduleIds }],
  } = await build({
    input: join('src/page', entry),
    write: false,
    resolve: { alias: SWITCHES },
    transform: { define: { 'import.meta': '{}', ...define } },
    output: { format: 'iife', minify: true, codeSplitting: false },
  });
  const folders = new Set(
    moduleIds.flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []),
  );
  return `/*\n${[...folders].map(noticeOf).join('\n').replaceAll('*/', '* /')}*/\n${code}`;
}

export async function buildPage({ entry, markup, file, styles = [], define, allowed = '' }) {
  const script = (await bundle(entry, define)).replaceAll('\r', '').replace(/<(?=\/script|!--)/gi, '\\x3c');
  const style = ['page.css', 'pictures/pictures.css', 'answers/answers.css', ...styles]
    .map(read)
    .join('')
    .replaceAll('\r', '');
  const policy = `default-src 'none'; img-src data:; style-src ${hashOf(style)}; script-src ${hashOf(script)} ${allowed}`;
  const page = read('frame.html')
    .replace(
      '<!-- head -->',
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`,
    )
    .replace(
      '<!-- body -->',
      () => `${markup.map(read).join('')}<!-- data -->\n<script type="module">${script}</script>`,
    );
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, page);
}
