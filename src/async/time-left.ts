/** The pace of the later half of a run may differ by this factor from that of the whole, and still be trusted. */
const MOST_DRIFT = 1.5;

/**
 * Says how long a search has left, but only while it keeps a steady pace. In a lopsided tree the share jumps at first, and
 * then all but stands still, so that the pace so far means nothing.
 */
export class TimeLeft {
  /** Reports from about the later half of the run, thinned out as it grows long. */
  private readonly reports: { readonly ms: number; readonly share: number }[] = [];
  private readonly shareAtStart: number;

  constructor(shareAtStart: number) {
    this.shareAtStart = shareAtStart;
  }

  /** In milliseconds, or null. */
  at(ms: number, share: number): number | null {
    const { reports } = this;
    while (reports.length > 1 && reports[1].ms <= ms / 2) reports.shift();
    const [halfway] = reports;
    if (!halfway || ms > 1.05 * reports[reports.length - 1].ms) reports.push({ ms, share });
    if (share === 1) return 0;
    if (!halfway) return null;
    const pace = (share - this.shareAtStart) / ms;
    const drift = (share - halfway.share) / (ms - halfway.ms) / pace;
    return drift < MOST_DRIFT && drift > 1 / MOST_DRIFT ? (1 - share) / pace : null;
  }
}
