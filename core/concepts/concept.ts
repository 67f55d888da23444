import { z } from 'zod'
import { formulaInputs, formulaSchema } from '../signals/formula'
import { readVersioned } from '../versioned-json'
import { demonstratedSchema } from './demonstrations'
import { SIGNAL_MEASURES } from './measures/signal'
import { type ConceptInput, type Recipe, recipeSchema } from './recipe'
import { learnSettingsSchema } from './settings'

export const CONCEPT_FORMAT = 'oakling-concept'
const MAX_WINDOW_SAMPLES = 10_000

export const CONCEPT_FORMAT_VERSION = 2

/** An index into the instances that the concept was learned from. */
const instance = z.int().min(0)

/**
 * One side of a region. `range` includes its ends; a null end is open, and a null range admits no number.
 * `orMissing` admits an instance for which the sensor has no value. `setBy` is the instance behind each end.
 */
const boundSchema = z.object({
  range: z
    .tuple([z.number().nullable(), z.number().nullable()])
    .refine(([low, high]) => (low ?? -Infinity) <= (high ?? Infinity), 'a range ends before it starts')
    .nullable(),
  orMissing: z.boolean(),
  setBy: z.tuple([instance.nullable(), instance.nullable()]).optional(),
})

/** A hyper-rectangle, with one bound per abstract sensor, and the number of training instances it was built from. */
const regionSchema = z.object({ bounds: z.array(boundSchema), support: z.int().min(0) })

/** What FA did. `not-needed`: the primitive features were enough. `exhausted`: no feature set was left to try. */
const searchSchema = z.object({
  outcome: z.enum(['not-needed', 'found', 'out-of-budget', 'exhausted']),
  setsTried: z.int().min(0),
  regionsBefore: z.int().min(0),
  /** The paper's Figure 3, cut to the path taken and its nearest rivals. `parent` is an index; the root has none. */
  tree: z.array(
    z.object({
      parent: z.int().min(0).nullable(),
      formulas: z.array(formulaSchema),
      verdict: z.string(),
      taken: z.boolean(),
    }),
  ),
})

/** How the learner did on labels that it was not shown. */
const heldOutSchema = z.object({
  /** What was held out at a time. */
  by: z.enum(['session', 'time', 'rows']),
  /** Whether the shares are of whole labels, or of moments spread evenly over them. */
  of: z.enum(['labels', 'moments', 'rows']),
  /** Of the labels that were scored, or of a table's rows. */
  count: z.int().min(0),
  /** Of the labels that began as proposals, which were only trained on. */
  proposedCount: z.int().min(1).optional(),
  rightShare: z.number(),
  /** What always answering the commonest class gets right. */
  guessShare: z.number(),
})
export type HeldOut = z.infer<typeof heldOutSchema>

const conceptSchema = z.object({
  format: z.literal(CONCEPT_FORMAT),
  formatVersion: z.int().min(1).max(CONCEPT_FORMAT_VERSION),
  name: z.string(),
  /** How an instance is made. */
  recipe: recipeSchema,
  /**
   * `scale` is the sensor's spread in training, by which distances along it are divided. A command's sensors also
   * have an `aim`, the positives' median, for which the actuators are solved. A weighted sum or a typed sensor goes by its `name`.
   */
  sensors: z
    .array(
      z.object({
        formula: formulaSchema,
        scale: z.number().min(0),
        aim: z.number().optional(),
        name: z.string().optional(),
      }),
    )
    .min(1),
  /** For a command that was learned from the speeds of two wheels. */
  demonstrated: demonstratedSchema.optional(),
  classes: z
    .array(
      z.object({
        name: z.string(),
        instanceCount: z.int().min(0),
        regions: z.array(regionSchema),
        centre: z.array(z.number()).optional(),
        /** The classes, by their places, whose labels came straight after one of its own. */
        next: z.array(z.int().min(0)).optional(),
      }),
    )
    .min(2),
  /** The class of an instance in no region. Where it is null, the nearest region decides. */
  otherwise: z.string().nullable(),
  /** For weighted sums: the range that each term had in training. What lies far outside is of no class. */
  usual: z
    .array(
      z.object({
        formula: formulaSchema,
        low: z.number(),
        high: z.number(),
        /** The typed sensor that the term is made from, over the inputs. */
        sensor: z.object({ name: z.string(), formula: formulaSchema }).optional(),
      }),
    )
    .optional(),
  /** For how long another class must clearly lead before a detector changes its answer. */
  steadyS: z.number().min(0).optional(),
  /** Each label was one steady command of these actuators, so each command in a recording is judged as a whole. */
  commandInputs: recipeSchema.shape.inputs.optional(),
  heldOut: heldOutSchema.optional(),
  /** The instances whose labels were outvoted: the concept puts them in another class. */
  outvoted: z.array(instance),
  settings: learnSettingsSchema,
  search: searchSchema,
  /** What the learner left out or could not settle, in sentences for the user. */
  notes: z.array(z.string()),
})

export type Concept = z.infer<typeof conceptSchema>
export type Region = z.infer<typeof regionSchema>
export type Bound = z.infer<typeof boundSchema>
export type SearchReport = z.infer<typeof searchSchema>

export function conceptRegions(concept: Concept): Region[] {
  return concept.classes.flatMap((each) => each.regions)
}

export function conceptToJson(concept: Concept): string {
  return `${JSON.stringify(concept, null, 2)}\n`
}

function inconsistency(concept: Concept): string | undefined {
  const names = new Set(concept.recipe.inputs.map((each) => each.name))
  const unknown = concept.sensors.flatMap(({ formula }) => formulaInputs(formula)).find((name) => !names.has(name))
  if (unknown !== undefined) return `a formula reads "${unknown}", which is not among its inputs`
  const { from, rateHz, hopS, windowS, inputs } = concept.recipe
  if (inputs.some(({ summary }) => summary in SIGNAL_MEASURES !== (from === 'windows')))
    return 'an input has a measure of another kind than its recipe'
  if (from === 'windows' && !(hopS && rateHz && windowS && rateHz * windowS <= MAX_WINDOW_SAMPLES))
    return 'its window has no usable length, rate or hop'
  if (concept.usual?.some(({ formula }) => formulaInputs(formula).some((name) => !names.has(name))))
    return 'a usual range is of no input'
  const regions = conceptRegions(concept)
  if (regions.length === 0) return 'it has no region'
  if (regions.some((region) => region.bounds.length !== concept.sensors.length)) {
    return 'a region does not have one bound per sensor'
  }
  if (concept.otherwise !== null && !concept.classes.some((each) => each.name === concept.otherwise)) {
    return `"${concept.otherwise}" is not among its classes`
  }
  return undefined
}

/** Reads and checks a concept file's text. `source` names the file in messages. */
export function conceptFromJson(text: string, source: string): Concept {
  const kind = { noun: 'concept', format: CONCEPT_FORMAT, newestVersion: CONCEPT_FORMAT_VERSION, schema: conceptSchema }
  return readVersioned({ ...kind, faultOf: inconsistency, remedy: 'Write one with oakling learn --out.' }, text, source)
}

/** The recipe cut to the inputs that the formulas read, so that data needs no other channel. */
export function usedRecipe({ recipe, sensors }: Concept): Recipe {
  const used = new Set(sensors.flatMap(({ formula }) => formulaInputs(formula)))
  return { ...recipe, inputs: recipe.inputs.filter(({ name }) => used.has(name)) }
}

/**
 * How a detector reads rows as they arrive. A rule about a command needs no window: it has all that it reads as soon as
 * the command is given, and keeps that until the next one.
 */
export function liveRecipe(concept: Concept): Recipe {
  const recipe = usedRecipe(concept)
  const { inputs } = recipe
  const isKnownAtStart = ({ role, summary }: ConceptInput): boolean =>
    role === 'actuator' ? summary === 'mean' : summary === 'first'
  if (!concept.commandInputs || !inputs.every(isKnownAtStart) || !inputs.some(({ role }) => role === 'actuator'))
    return recipe
  return { from: 'moments', isLatched: true, inputs: inputs.map((input) => ({ ...input, summary: 'value' })) }
}
