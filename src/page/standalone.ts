// The script of a page that `tremaux view` writes.
import { showAnswer } from './answers/card.js';
import { byId } from './dom.js';
import type { Recording } from './recording.js';
import { Viewer } from './viewer.js';

const recording: Recording = JSON.parse(byId('recording').textContent);
new Viewer().load(recording);
byId('answer-card').hidden = !recording.best;
if (recording.best) showAnswer(recording.best);
