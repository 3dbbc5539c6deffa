import { once } from '../../core/once.js';
import { shortenName } from '../text.js';
import type { Camera } from './camera.js';
import { GLYPHS, type Glyph } from './glyphs.js';
import type { Mark, Sketch } from './sketch.js';

const LEAST_LABELED_ROW = 20;
const MOST_LABEL_LENGTH = 26;

const shapes = once(() =>
  Object.fromEntries(Object.keys(GLYPHS).map((glyph) => [glyph, new Path2D(GLYPHS[glyph as Glyph].shape)])),
);

/** Puts a sketch on a canvas, in the colors of the style sheet. */
export function paint(canvas: HTMLCanvasElement, camera: Camera, { ahead, done, marks, path }: Sketch): void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const style = getComputedStyle(canvas);
  const colors = new Map<string, string>();
  const color = (name: string): string =>
    colors.get(name) ?? (colors.set(name, style.getPropertyValue(`--${name}`)).get(name) as string);
  const density = canvas.width / camera.width;
  const { column, row } = camera;

  function strokes(rectangles: readonly number[], name: string): void {
    const pixels = (place: number): number => Math.round(density * rectangles[place]);
    const thickness = Math.ceil(density);
    pen.fillStyle = color(name);
    for (let at = 0; at < rectangles.length; at += 4)
      pen.fillRect(pixels(at), pixels(at + 1), pixels(at + 2) + thickness, pixels(at + 3) + thickness);
  }

  function glyph({ x, y, box }: Mark, name: Glyph): void {
    const room = Math.min((box.x1 - box.x0) * column, row) / 16;
    const least = name === 'solution' || name === 'folded' ? 0.6 : 0;
    const scale = density * Math.max(least, Math.min(1, room));
    pen.setTransform(scale, 0, 0, scale, density * (x + 0.5), density * y);
    pen.fillStyle = color(name);
    pen.fill(shapes()[name]);
  }

  function label({ x, y, box: { data } }: Mark): void {
    const text = shortenName(data.label, MOST_LABEL_LENGTH);
    const { width } = pen.measureText(text);
    const start = x + 14 + width < camera.width ? x + 14 : x - 14 - width;
    pen.fillStyle = color('card');
    pen.fillRect(start - 3, y - 9, width + 6, 18);
    pen.fillStyle = color('ink');
    pen.fillText(text, start, y);
  }

  pen.reset();
  strokes(ahead, 'ahead');
  strokes(done, 'done');
  pen.scale(density, density);
  for (const [depth, { x, y }] of path.entries()) {
    if (depth > 0) pen.lineTo(x + 0.5, y - row / 2 + 0.5);
    pen.lineTo(x + 0.5, y);
    if (depth < path.length - 1) pen.lineTo(x + 0.5, y + row / 2 + 0.5);
  }
  Object.assign(pen, { strokeStyle: color('path'), lineWidth: 3.5, lineJoin: 'round' }).stroke();
  const tip = path[path.length - 1];
  for (const mark of marks) if (mark.glyph) glyph(mark, mark.glyph);
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.beginPath();
  pen.arc(tip.x + 0.5, tip.y, 11, 0, 2 * Math.PI);
  Object.assign(pen, { lineWidth: 2.5, font: `13px ${style.fontFamily}`, textBaseline: 'middle' }).stroke();
  if (row >= LEAST_LABELED_ROW) for (const mark of path.slice(0, -1)) label(mark);
}
