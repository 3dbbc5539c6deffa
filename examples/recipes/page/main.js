const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
const [size, count, stop, answer] = ['size', 'count', 'stop', 'answer'].map((id) =>
  document.getElementById(id),
);

count.onclick = () => worker.postMessage({ size: size.valueAsNumber });
stop.onclick = () => worker.postMessage('stop');
worker.onmessage = ({ data }) => {
  answer.textContent = data;
};
