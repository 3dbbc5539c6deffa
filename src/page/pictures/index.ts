import type { Recording } from '../recording.js';
import type { SearchNode } from '../timeline.js';
import { ChoicesPicture } from './choices.js';
import { ColoringPicture } from './coloring.js';
import { GraphPicture } from './graph.js';
import type { Picture } from './picture.js';
import { QueensPicture } from './queens.js';
import { SudokuPicture } from './sudoku.js';

export function pictureOf({ scene, cells }: Recording, root: SearchNode): Picture {
  if (!scene || cells.length > 0) return new ChoicesPicture(cells);
  if (scene.kind === 'queens') return new QueensPicture(scene);
  if (scene.kind === 'sudoku') return new SudokuPicture(scene);
  return scene.kind === 'coloring' ? new ColoringPicture(scene, root) : new GraphPicture(scene);
}
