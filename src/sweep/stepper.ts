import type { Steps } from '../core/steps.js';
import type { Merging, Workspace } from './workspace.js';

const STATES_BETWEEN_PAUSES = 16_384;

/** Takes a workspace's records through steps, and pauses every few milliseconds. */
export class Stepper {
  readonly workspace: Workspace;
  /** The states that it has expanded. It pauses while they are at the limit. */
  nodes = 0;
  nodeLimit: number = Infinity;
  private pauseAt = 0;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  *step(step: number, recordBytes: number, merging: Merging = 'if it pays'): Steps<void> {
    const { workspace } = this;
    workspace.begin(step, recordBytes, merging);
    while (workspace.left() > 0) {
      if (this.nodes >= Math.min(this.pauseAt, this.nodeLimit)) {
        yield;
        this.pauseAt = this.nodes + STATES_BETWEEN_PAUSES;
      }
      const count = Math.min(workspace.left(), STATES_BETWEEN_PAUSES, this.nodeLimit - this.nodes);
      workspace.advance(count);
      this.nodes += count;
    }
    workspace.finish();
  }
}
