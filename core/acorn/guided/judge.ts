import { bestCut, type Cut } from './cuts'
import { type Sample, Scorer } from './scorer'
import type { Term } from './terms'

/** Each operand after the first also takes this share of the gain, so that size counts on large tables too. */
const GAIN_SHARE_PER_OPERAND = 0.02
const COST = 1

export interface Rated {
  term: Term
  cut: Cut | null
  separationBits: number
  /** What its best threshold tells about the classes, and its separation, less what it takes to name both. */
  meritBits: number
}

/** Rates formulas on a sample by description length. */
export class Judge {
  readonly scorer: Scorer
  /** Values looked at: a measure of effort that is the same on every machine. */
  work = 0

  constructor(
    private readonly sample: Sample,
    /** The fewest instances on either side of a threshold. */
    private readonly least: number,
  ) {
    this.scorer = new Scorer(sample)
  }

  netBits(gainBits: number, size: number, costBits: number): number {
    return gainBits * (1 - GAIN_SHARE_PER_OPERAND) ** (size - 1) - COST * costBits
  }

  rate(term: Term): Rated {
    const cut = bestCut(term.values, this.sample.classes, this.sample.classCount, this.least)
    this.scorer.measure(term.values)
    const { separationBits } = this.scorer
    const meritBits = cut
      ? this.netBits(cut.gainBits + cut.bandBits, term.size, term.costBits) - cut.placeBits + separationBits
      : -Infinity
    return { term, cut, separationBits, meritBits }
  }
}
