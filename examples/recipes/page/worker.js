// The verbs of tremaux/async give way to the event loop, so this worker hears "stop" while it searches.
import { queens } from 'tremaux';
import { count } from 'tremaux/async';

let latest;

self.onmessage = async ({ data }) => {
  latest?.abort();
  if (data === 'stop') return;
  const stopping = new AbortController();
  latest = stopping;
  const say = (text) => stopping === latest && self.postMessage(text);
  try {
    const onProgress = ({ solutions }) => say(`${solutions} so far`);
    const { value, complete } = await count(queens(data.size), { signal: stopping.signal, onProgress });
    say(complete ? `${value} in all` : `stopped at ${value}`);
  } catch (error) {
    say(error.message);
  }
};
