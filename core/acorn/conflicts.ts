import type { Space } from './box'

/**
 * No region can part instances that are the same point. Of each such group this keeps the class with most votes, and
 * none on a tie. It returns the rows that are kept, in order.
 */
export function outvoteConflicts({ columns }: Space, classOf: Int32Array): number[] {
  const groups = new Map<string, number[]>()
  for (let row = 0; row < classOf.length; row++) {
    const point = columns.map((column) => column[row]).join()
    const group = groups.get(point)
    if (group) group.push(row)
    else groups.set(point, [row])
  }
  return [...groups.values()]
    .flatMap((rows) => {
      const votes = new Map<number, number>()
      for (const row of rows) votes.set(classOf[row], (votes.get(classOf[row]) ?? 0) + 1)
      const [first, second] = [...votes].sort((one, other) => other[1] - one[1])
      return second?.[1] === first[1] ? [] : rows.filter((row) => classOf[row] === first[0])
    })
    .sort((one, other) => one - other)
}
