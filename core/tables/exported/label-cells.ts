import type { Label } from '../../labels/label'
import { guardText } from '../cells'

export type Example = Pick<Label, 'name' | 'polarity'>

export const NO_LABEL = /^(?:|NA|#?N\/A|NaN|\?)$/
/** A name that would read as something else is written as a JSON string. */
const MISLEADING_NAME = /^not(?: |$)|^"|(?:^| )\+(?: |$)/
const EXAMPLE = /(not )?("(?:[^"\\]|\\["\\])*"|.+?)(?: \+ |$)/gsy

function exampleText({ name, polarity }: Example): string {
  const text = MISLEADING_NAME.test(name) || NO_LABEL.test(name) ? `"${name.replace(/["\\]/g, '\\$&')}"` : name
  return polarity === 'positive' ? text : `not ${text}`
}

/** The labels that a cell of `labelCells` stands for, once its guard is off. */
export function examplesIn(text: string): Example[] {
  return [...text.matchAll(EXAMPLE)].map(([, not, name]) => ({
    name: /^".+"$/s.test(name) ? name.slice(1, -1).replace(/\\(["\\])/g, '$1') : name,
    polarity: not ? 'negative' : 'positive',
  }))
}

/**
 * Gives the label cell of each row, asked in time order. `labels` are sorted by their start. Overlapping labels are
 * joined with ` + `, a negative one reads `not NAME`, and an instant between two rows falls on the later.
 */
export function labelCells(
  labels: (Example & Pick<Label, 'startS' | 'endS'> & { isReplaced?: boolean })[],
): (timeS: number) => string {
  let active: typeof labels = []
  let next = 0
  return (timeS) => {
    active = active.filter(({ endS }) => endS >= timeS)
    for (; next < labels.length && labels[next].startS <= timeS; next++) {
      const { startS, endS, isReplaced } = labels[next]
      if (!isReplaced && (endS >= timeS || startS === endS)) active.push(labels[next])
    }
    return guardText([...new Set(active.map(exampleText))].sort().join(' + '))
  }
}
