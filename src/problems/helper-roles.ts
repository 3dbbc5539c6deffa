import type { HelperRole } from '../core/job.js';
import { helpSweep } from '../sweep/helper.js';

/** What a job can ask its helpers to do, by name. */
export const HELPER_ROLES: Readonly<Record<string, HelperRole>> = { sweep: helpSweep };
