import { mean } from '../../core/statistics'
import { fruitStudy } from '../support/logged-memory'
import { report } from './report'

const SEEDS = 20

for (const [mode, testTrials] of Object.entries({ default: 200, paper: 10 })) {
  const studies = []
  for (let seed = 1; seed <= SEEDS; seed++) studies.push(await fruitStudy(mode, seed, testTrials))
  const figure = (title, name, unit) => ({
    name: `${title} after generalizing, ${mode} mode`,
    unit,
    measured: mean(studies.map(({ after }) => after[name])),
    baseline: { name: 'before', value: mean(studies.map(({ before }) => before[name])) },
  })
  const bananas = figure('Bananas', 'banana', 'success')
  if (mode === 'paper') {
    report({ ...bananas, target: { atMost: 0.05 } })
    continue
  }
  const unseen = figure('An unseen fruit', 'peach', 'success')
  report({ ...figure('Memory', 'states', 'states'), target: { atMost: 0.65 } })
  report({ ...unseen, baseline: { name: 'required', value: 0.76 }, target: { atLeast: 1 } })
  console.log(`The unseen fruit before generalizing: ${unseen.baseline.value.toFixed(3)} success`)
  report({ ...bananas, target: { atLeast: 0.98 } })
}
