// Runs one piece of work, prints its answer, and reports time and peak memory on descriptor 3.
// An export may return a function: then only that is timed, and the export itself is set-up. Or it may return
// `{ ms }`, having done its own timing, or `{ figures }` to report.
import { writeSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const [file, name, ...args] = process.argv.slice(2);
const exported = (await import(pathToFileURL(file)))[name];
let start = performance.now();
let answer = await exported(...args);
if (typeof answer === 'function') {
  start = performance.now();
  answer = await answer();
}
const ms = answer?.ms ?? performance.now() - start;
console.log(String(answer));
writeSync(3, JSON.stringify({ ...answer?.figures, ms, megabytes: process.resourceUsage().maxRSS / 1024 }));
