// Tables with a fixed training and test part: public ones, read in place, and generated ones with a hidden formula.
import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { Random } from '../../core/random'
import { tableOf } from '../support/concept-tables'

const read = (path) => parse(readFileSync(`../shared/data/${path}`), { skip_empty_lines: true })

function split(names, training, test, otherwise = null) {
  const examples = (rows) => rows.map((row) => [row.slice(0, -1).map(Number), row.at(-1)])
  return { training: tableOf(names, examples(training), otherwise), test: tableOf(names, examples(test), otherwise) }
}

export function bigTurnSplits(variant) {
  return Array.from({ length: 10 }, (_, index) => {
    const [[head, ...training], [, ...test]] = ['train', 'test'].map((part) =>
      read(`big-turn/${variant}-${index + 1}-${part}.csv`),
    )
    return split(head.slice(0, -1), training, test, 'negative')
  })
}

export function wallFollowingSplit(sonarCount) {
  const rows = read(`wall-following/sensor_readings_${sonarCount}.data`)
  const names = Array.from({ length: sonarCount }, (_, index) => `US${index + 1}`)
  return split(names, rows.slice(0, 3819), rows.slice(3819))
}

export function balanceScaleSplit() {
  const rows = read('balance-scale/balance-scale.data').map(([kind, ...values]) => [...values, kind])
  const part = (isTest) => rows.filter((_, index) => (index % 3 === 2) === isTest)
  return split(['left_weight', 'left_distance', 'right_weight', 'right_distance'], part(false), part(true))
}

const HIDDEN_RULES = [
  ([a, b]) => a * a + b * b < 60,
  ([a, b, c]) => Math.abs(a - b) < c / 2,
  ([a, b, c, d]) => (a * b) / (c + d) > 2.5,
  ([a, b]) => a * Math.sin(b) > 1,
  ([a, b, c]) => Math.max(a, b) - c > 1.5,
  ([a, b, c]) => a / b > 0.7 && a / b < 1.6 && c > 3,
  ([a, b, c]) => a / (b * b) > c / 30,
  ([a, b, c, d]) => a + b > 13 || c * d < 10,
]

/** Eight channels from 1 to 10, of which a rule reads a few. 3% of the 200 training labels are wrong. */
export function hiddenRuleSplits() {
  const random = new Random(1)
  const names = [...'abcdefgh'].map((letter) => `${letter}${letter}`)
  return HIDDEN_RULES.map((holds) => {
    const rows = (count, wrongShare) =>
      Array.from({ length: count }, () => {
        const point = names.map(() => random.uniform(1, 10))
        return [...point, holds(point) !== random.uniform() < wrongShare ? 'yes' : 'no']
      })
    return split(names, rows(200, 0.03), rows(1000, 0), 'no')
  })
}
