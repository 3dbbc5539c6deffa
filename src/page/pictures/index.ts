import type { Scene } from '../../problems/scene.js';
import { ChoicesPicture } from './choices.js';
import { GraphPicture } from './graph.js';
import type { Picture } from './picture.js';
import { QueensPicture } from './queens.js';
import { SudokuPicture } from './sudoku.js';

export function pictureOf(scene: Scene | undefined): Picture {
  if (scene?.kind === 'queens') return new QueensPicture(scene);
  if (scene?.kind === 'sudoku') return new SudokuPicture(scene);
  return scene ? new GraphPicture(scene) : new ChoicesPicture();
}
