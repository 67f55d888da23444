import { z } from 'zod'
import { OaklingError } from '../errors'
import { UNSEEN, type Experience } from '../memory/graph/experience'
import { plainNumber } from '../tables/cells'
import { seenAndHeard } from '../worlds/seen-and-heard'
import { headingKey } from './labels/file-label'

const isText = (value: unknown): value is string => typeof value === 'string'

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

/** Commas inside brackets belong to a term, as in `on(cup, table)`. */
function splitTerms(text: string): string[] {
  const terms = ['']
  let depth = 0
  for (const letter of text.normalize()) {
    depth += letter === '(' ? 1 : letter === ')' ? -1 : 0
    if (depth === 0 && ';|,'.includes(letter)) terms.push('')
    else terms[terms.length - 1] += letter
  }
  return terms.map((term) => term.trim()).filter(Boolean)
}

const toNumber = (value: unknown): unknown => (isText(value) ? Number(plainNumber(value.trim(), '')) : value)
const toTerms = (value: unknown): unknown =>
  !isText(value) ? value : value.startsWith('[') ? fromJson(value) : splitTerms(value)

function toNeeds(value: unknown): unknown {
  if (!isText(value)) return value
  if (value.startsWith('{')) return fromJson(value)
  const pairs = value.split(/[;|]|,(?!\d)/).filter((pair) => pair.trim())
  return Object.fromEntries(
    pairs.map((pair) => pair.split(/[=:]/)).map(([need, level]) => [need.trim().normalize(), toNumber(level)]),
  )
}

const terms = z.preprocess(toTerms, z.array(z.string('must be a list of words'), 'must be a list of words'))
const LEVELS = 'must give each need a level from 0 to 1, as in hunger=0.8'
const needs = z.preprocess(toNeeds, z.record(z.string(), z.number(LEVELS).min(0, LEVELS).max(1, LEVELS), LEVELS))
const flag = z.preprocess((value) => String(value), z.stringbool('must be true or false'))
const COUNT = 'must be a whole number from 0'
const count = z.preprocess(
  toNumber,
  z
    .int(COUNT)
    .min(0, COUNT)
    .max(2 ** 31, COUNT),
)

const logged = z.object({
  trial: count.optional(),
  step: count.optional(),
  facts: terms,
  actions: terms.optional(),
  needs: needs.optional(),
  action: z.string('must be a word').min(1, 'is empty'),
  nextFacts: terms,
  nextActions: terms.optional(),
  nextNeeds: needs.optional(),
  satisfied: terms.optional(),
  done: flag.optional(),
  cost: z.preprocess(toNumber, z.number('must be a number')).optional(),
  chosenBy: z.enum(['agent', 'chance', 'person'], 'must be agent, chance or person').optional(),
  trained: flag.optional(),
  unseen: z.enum(UNSEEN, 'must be outcome, scene or missed').optional(),
  ...seenAndHeard,
})

const sensed = z.object(seenAndHeard)

const FIELDS = new Map([
  ...Object.keys(logged.shape).map((field) => [field.toLowerCase(), field] as const),
  ['episode', 'trial'],
])
const REQUIRED = ['facts', 'action', 'nextFacts']

export function namesExperience(headings: string[]): boolean {
  const fields = headings.map((heading) => FIELDS.get(headingKey(heading)))
  return REQUIRED.every((field) => fields.includes(field))
}

export function badExperience(line: number, cause: string): OaklingError {
  return new OaklingError('bad-experiences', `Line ${line} ${cause}.`, 'Correct it, and import the file again.')
}

/** Turns a log's records into experiences, in order. Training trials are numbered again from 0. */
export class ExperienceReader {
  private trialCount = 0
  private last: { givenTrial: number | undefined; step: number; done: boolean } | undefined

  read(record: [heading: string, value: unknown][], line: number): Experience {
    const known = record.flatMap(([heading, value]) => {
      const field = FIELDS.get(headingKey(heading))
      return field && value !== null && (value !== '' || REQUIRED.includes(field)) ? [[field, value] as const] : []
    })
    const fields = Object.fromEntries(known)
    const parsed = logged.safeParse(fields)
    if (!parsed.success) {
      const { path, message } = parsed.error.issues[0]
      const field = String(path[0])
      throw badExperience(
        line,
        field in fields ? `is not a valid experience: "${field}" ${message}` : `has no "${field}"`,
      )
    }
    const given = parsed.data
    const {
      facts,
      action,
      nextFacts,
      satisfied = [],
      done = false,
      cost = 1,
      chosenBy = 'person',
      trained = true,
    } = given
    const {
      actions = [action],
      nextActions = [],
      needs = Object.fromEntries(satisfied.map((need) => [need, 1])),
    } = given
    const { nextNeeds = { ...needs, ...Object.fromEntries(satisfied.map((need) => [need, 0])) } } = given
    const place = trained
      ? this.place(given.trial, given.step, done)
      : { trial: given.trial ?? 0, step: given.step ?? 0 }
    return {
      ...place,
      facts,
      actions,
      needs,
      action,
      nextFacts,
      nextActions,
      nextNeeds,
      satisfied,
      done,
      cost,
      chosenBy,
      trained,
      ...(given.unseen && { unseen: given.unseen }),
      ...sensed.parse(given),
    }
  }

  private place(
    givenTrial: number | undefined,
    givenStep: number | undefined,
    done: boolean,
  ): Pick<Experience, 'trial' | 'step'> {
    const { last } = this
    const goesOn = last && (givenTrial === undefined ? !last.done && givenStep !== 0 : givenTrial === last.givenTrial)
    if (!goesOn) this.trialCount++
    this.last = { givenTrial, step: goesOn ? last.step + 1 : 0, done }
    return { trial: this.trialCount - 1, step: this.last.step }
  }
}
