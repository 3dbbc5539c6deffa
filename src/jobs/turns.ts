/**
 * Shares work out among searches that take turns. Each is charged its work divided by its share, and the one with the
 * least charge goes next. Work is counted and not timed, so a search always goes the same way.
 */
export class Turns<Member> {
  private readonly charges = new Map<Member, number>();

  /** It waits until the others have been charged `delay`. */
  add(member: Member, delay = 0): void {
    this.charges.set(member, delay);
  }

  /** The earlier wins a tie. One that is not ready saves up no turns. */
  next(isReady: (member: Member) => boolean = () => true): Member {
    const { charges } = this;
    const [next, least] = [...charges]
      .filter(([member]) => isReady(member))
      .reduce((a, b) => (b[1] < a[1] ? b : a));
    for (const [member, charge] of charges) if (charge < least) charges.set(member, least);
    return next;
  }

  charge(member: Member, work: number, share: number): void {
    this.charges.set(member, (this.charges.get(member) as number) + work / share);
  }

  /** The work that it can do at this share before another's turn comes. */
  lead(member: Member, share: number): number {
    const others = [...this.charges].filter(([other]) => other !== member).map(([, charge]) => charge);
    return (Math.min(...others) - (this.charges.get(member) as number)) * share;
  }
}
