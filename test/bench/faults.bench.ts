import { Random } from '../../core/random'
import { killRun, unplugRun } from '../support/faults'
import { report } from './report'

const LABS = 20
const MOMENTS = ['opening', 'recording', 'opening', 'closing', 'recording']
const UNPLUGS_EACH = 5
const AT_A_TIME = 4

const runs = Array.from({ length: LABS }, (_, seed) => [
  () => killRun(MOMENTS, new Random(seed)),
  () => unplugRun(UNPLUGS_EACH, new Random(seed)),
]).flat()
const faults = []
const lossesS = []
await Promise.all(
  Array.from({ length: AT_A_TIME }, async () => {
    for (let run = runs.shift(); run; run = runs.shift()) {
      const result = await run().catch((error) => ({ faults: [String(error)] }))
      faults.push(...result.faults)
      lossesS.push(...(result.lossesS ?? []))
    }
  }),
)

for (const fault of faults) console.log(fault)
report({
  name: 'Damaged labs, invented or doubled samples, and losses without a gap',
  unit: 'faults',
  measured: faults.length,
  baseline: {
    name: `${LABS * MOMENTS.length} kills and ${LABS * UNPLUGS_EACH} unplugs`,
    value: LABS * (MOMENTS.length + UNPLUGS_EACH),
  },
  target: { atMost: 0 },
})
report({
  name: 'Most lost at a kill',
  unit: 's',
  measured: Math.max(...lossesS),
  baseline: { name: 'promised', value: 0.5 },
  target: { atMost: 1 },
})
