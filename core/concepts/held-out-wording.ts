import { counted, percent } from '../wording'
import type { Concept, HeldOut } from './concept'

const HELD_OUT: Record<HeldOut['by'], string> = {
  session: 'whole sessions',
  time: 'blocks of time',
  rows: 'blocks of rows',
}
/** A rule that mends less than this share of a guess's errors is called little better. */
const LEAST_GAIN = 0.25

export function isLittleBetterThanGuessing({ rightShare, guessShare }: HeldOut): boolean {
  return rightShare - guessShare < LEAST_GAIN * (1 - guessShare)
}

export const describeUnscored = (proposedCount: number): string =>
  `${counted(proposedCount, 'label that a concept proposed was', 'labels that a concept proposed were')} used for training, but not scored.`

/** How right the concept was on labels that it had not seen, and what would help where that is poor. */
export function describeHeldOut({ heldOut, formatVersion, recipe }: Concept): string[] {
  if (!heldOut)
    return formatVersion > 1
      ? [
          `The accuracy is unknown, because there are too few examples to test on${recipe.from === 'rows' ? '' : ' (proposed labels do not count)'}.`,
        ]
      : []
  const { by, of, count, proposedCount, rightShare, guessShare } = heldOut
  const tested =
    of === 'rows' ? counted(count, 'row') : `${of === 'moments' ? 'the samples in ' : ''}${counted(count, 'label')}`
  const accuracy = [
    `Held-out accuracy: ${percent(rightShare)} of ${tested}, by cross-validation over ${HELD_OUT[by]}.`,
    `Always guessing the majority class gets ${percent(guessShare)}.`,
    ...(proposedCount ? [describeUnscored(proposedCount)] : []),
  ].join(' ')
  const advice =
    'This rule is little better than guessing. Add more examples, or a sensor whose readings differ between the classes. Also check that the labels are correct.'
  return isLittleBetterThanGuessing(heldOut) ? [accuracy, advice] : [accuracy]
}
