import { OaklingError } from '../errors'
import { type Lesson, lessonSchema } from '../words/lesson'
import type { Lexicon } from '../words/lexicon'
import { parseTerm } from '../words/terms'
import type { Observation, Reset, World } from './world'

/** A world may talk at every step for hours, and all lessons are gone over again whenever more are added. */
const MAX_HEARD = 1000
const MAX_REPEATS = 5

/**
 * Turns the scenes that a world shows into the facts that a lexicon reads in them. Other facts pass through. What the
 * world says in training goes to `teach`: between trials, each time that it has doubled, and the rest at the end.
 */
export class PerceivingWorld implements World {
  /** Asked for at a trial's first scene, so that a trial is seen with one set of words. */
  private lexicon: Lexicon | null = null
  private isTest = false
  private readonly repeats = new Map<string, number>()
  private readonly untaught: Lesson[] = []
  private taughtCount = 0

  constructor(
    private readonly world: World,
    private readonly currentLexicon: () => Lexicon,
    private readonly teach?: (lessons: Lesson[]) => unknown,
  ) {}

  async reset(reset: Reset): Promise<Observation> {
    if (reset.test || this.untaught.length >= Math.min(this.taughtCount, MAX_HEARD - this.taughtCount))
      await this.passOn()
    this.lexicon = null
    this.isTest = reset.test
    const start = this.perceive(await this.world.reset(reset))
    const { scene, facts, utterance } = start
    const isTaught = utterance !== undefined || this.repeats.size > 0
    if (!scene?.length || facts.length > 0 || isTaught) return start
    throw new OaklingError(
      'world-unseen',
      'This world shows scenes, but no words have been learned for anything in them.',
      'Teach the built-in lessons or a lessons file in the Words workspace, or use "oakling teach".',
    )
  }

  async act(action: string): Promise<Observation> {
    return this.perceive(await this.world.act(action))
  }

  life(): World | null {
    const life = this.world.life?.()
    return life ? new PerceivingWorld(life, this.currentLexicon) : null
  }

  async close(): Promise<void> {
    await Promise.all([this.world.close?.(), this.passOn()])
  }

  private perceive(observation: Observation): Observation {
    const { scene, utterance, facts } = observation
    if (utterance !== undefined && !this.isTest) this.hear({ scene, utterance })
    if (!scene) return observation
    const lexicon = (this.lexicon ??= this.currentLexicon())
    const seen = lexicon.describe(scene)
    // An object on its own has neither qualities nor relations, and is still something to go by.
    const named = new Set(seen.flatMap((fact) => parseTerm(fact).args))
    const alone = lexicon.recognize(scene).filter((word) => !named.has(word))
    return { ...observation, facts: [...new Set([...seen, ...alone, ...facts])] }
  }

  private hear(lesson: Lesson): void {
    if (this.taughtCount + this.untaught.length >= MAX_HEARD || !lessonSchema.safeParse(lesson).success) return
    const key = JSON.stringify(lesson)
    const count = (this.repeats.get(key) ?? 0) + 1
    this.repeats.set(key, count)
    if (count <= MAX_REPEATS) this.untaught.push(lesson)
  }

  private async passOn(): Promise<void> {
    const lessons = this.untaught.splice(0)
    this.taughtCount += lessons.length
    if (lessons.length > 0) await this.teach?.(lessons)
  }
}
