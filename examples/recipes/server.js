// A web server that plans a rota for each request. It answers within a deadline, and stops searching if the client leaves.
//   node examples/recipes/server.js 8080
import { createServer } from 'node:http';
import { best, fromModule } from 'tremaux/async';

const ROTA = new URL('../rota.ts', import.meta.url);
const MOST_MS = 10_000;

const server = createServer(async (request, response) => {
  const leaving = new AbortController();
  response.on('close', () => leaving.abort());
  const asked = Number(new URL(request.url, 'http://localhost').searchParams.get('ms'));
  const timeout = asked > 0 ? Math.min(asked, MOST_MS) : MOST_MS;
  try {
    // `fromModule` is not awaited, so the model is built on the worker thread too.
    const result = await best(fromModule(ROTA), { background: true, timeout, signal: leaving.signal });
    const { value: rota, cost, complete, stoppedBy } = result;
    console.log(complete ? 'proved optimal' : `stopped by ${stoppedBy}`);
    response.writeHead(result.found ? 200 : 503, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ rota, cost, complete }));
  } catch (error) {
    console.error(error);
    response.writeHead(500).end();
  }
});

server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
