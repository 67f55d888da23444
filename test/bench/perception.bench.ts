import { mean } from '../../core/statistics'
import { peachStudy, schooled, seeingStudy } from '../support/seeing'
import { SEEDS } from './childlike-kitchen'
import { report } from './report'

const [kitchens, peaches] = [[], []]
for (const seed of SEEDS) {
  const lexicon = schooled(seed)
  kitchens.push(await seeingStudy(lexicon, seed, 90))
  peaches.push(await peachStudy(lexicon, seed, 200))
}

const success = (name, values, required) =>
  report({
    name,
    unit: 'success',
    measured: mean(values),
    baseline: { name: 'required', value: required },
    target: { atLeast: 1 },
  })
success('The kitchen, on learned perception', kitchens, 0.8)
success(
  'A peach, after "peach is fruit"',
  peaches.map(({ after }) => after),
  0.76,
)
console.log(`The peach before that: ${mean(peaches.map(({ before }) => before)).toFixed(3)} success`)
