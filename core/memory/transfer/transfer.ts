import { RecentMap } from '../../recent-map'
import type { AbstractScene } from '../generalization/abstraction'
import type { State } from '../graph/graph'
import type { Model } from '../planning/planner'
import { ActionRules } from './action-rules'
import { Foresight, isWornOut, type Place, type PlannedStep, type Visits } from './foresight'
import { ImaginedGraph, usefulActions, type Way } from './way-to-need'
import { type HarmTest, harmTest, unknownActions, wayToNovelty } from './way-to-novelty'

export interface Suggestion {
  /**
   * With 'unknown', any of the actions will do. Otherwise they are steps: to something that has not been seen, or to the need.
   */
  basis: 'unknown' | 'novelty' | 'transfer'
  actions: string[]
}

interface Plan {
  basis: 'novelty' | 'transfer'
  steps: PlannedStep[]
}

type Revised = Model & { readonly revision: number }

/** What follows from the graph alone, so that the trials of a frozen memory can share it. */
interface Unrevised {
  revision: number
  rules: ActionRules
  /** By need, first scene, and what the trial has shown that the rules did not foresee. */
  imagined: RecentMap<string, ImaginedGraph>
}

const MAX_SHARED_GRAPHS = 20
/** A smaller graph is quickly made again, and would push the large ones out. */
const MIN_SHARED_PLACES = 50
/** A search that has wandered further seldom recurs, and looking it up would cost more than it saves. */
const MAX_SHARED_VISITS = 12
const unrevised = new WeakMap<Revised, Unrevised>()

function unrevisedOf(memory: Revised): Unrevised {
  const { revision, graph } = memory
  if (unrevised.get(memory)?.revision !== revision)
    unrevised.set(memory, { revision, rules: new ActionRules(graph), imagined: new RecentMap(MAX_SHARED_GRAPHS) })
  return unrevised.get(memory)!
}

/**
 * Carries what actions need and change over to states in which they were never tried. It lasts for one trial. All that
 * it knows is drawn from the graph, so it follows every edit, and nothing of it is stored.
 */
export class Transfer {
  private held: { revision: number; rules: ActionRules } | undefined
  private visits: Visits = new Map()
  private imagined = new Map<string, ImaginedGraph>()
  /** The way that it is exploring. */
  private plan: Plan | null = null
  /** What may be left to find, and the needs for which no way is left to try. Only a surprise can change these. */
  private novelty: 'any' | 'lesser' | 'none' = 'any'
  private exhausted = new Set<string>()

  /** Suggesting changes nothing in the original that would change what it suggests. */
  copy(): Transfer {
    const { held, plan, novelty, visits, imagined, exhausted } = this
    const own = { visits: new Map(visits), imagined: new Map(imagined), exhausted: new Set(exhausted) }
    return Object.assign(new Transfer(), { held, plan, novelty, ...own })
  }

  /** After memory has learned that `action` led from one state to another. */
  learned({ revision }: Revised, from: State, action: string, to: State): void {
    if (this.held?.revision !== revision - 1) return
    this.held = { revision, rules: this.held.rules }
    if (this.held.rules.revise(from, action, to)) this.searchAfresh()
    this.imagined.clear()
  }

  needMet(): void {
    this.visits = new Map()
    if (this.plan?.basis === 'transfer') this.plan = null
  }

  /** A way to the need that promises more than `knownValue`. */
  toPerform(memory: Revised, scene: AbstractScene, need: string, knownValue: number): Suggestion | null {
    const [foresight, place] = this.enter(memory, scene, false)
    const way = this.wayToNeed(memory, foresight, place, need)
    return way && way.value > knownValue * (1 + 1e-9)
      ? this.suggest(place, { basis: 'transfer', steps: way.steps })
      : null
  }

  /** What would teach the rules most: an unknown action, a scene unlike any so far, or a way that is still a guess. */
  toExplore(memory: Revised, scene: AbstractScene, need: string | null): Suggestion | null {
    const [foresight, place] = this.enter(memory, scene, true)
    const isHarm = memory.settings.harmAvoidance ? harmTest(foresight) : () => false
    const unknown = unknownActions(foresight, place, isHarm)
    if (unknown.length > 0) return { basis: 'unknown', actions: unknown }
    const at = this.plan?.steps.findIndex(({ key, action }) => key === place.key && foresight.isOpen(action, place))
    this.plan =
      this.plan && at !== -1
        ? { ...this.plan, steps: this.plan.steps.slice(at) }
        : (this.planForNovelty(foresight, place, isHarm) ?? this.planForGuess(memory, foresight, place, need))
    return this.plan && this.suggest(place, this.plan)
  }

  private planForNovelty(foresight: Foresight, place: Place, isHarm: HarmTest): Plan | null {
    if (this.novelty === 'none') return null
    const found = wayToNovelty(foresight, place, isHarm, this.novelty === 'lesser')
    if (found?.isLesser !== false) this.novelty = found ? 'lesser' : 'none'
    return found && { basis: 'novelty', steps: found.steps }
  }

  private planForGuess(memory: Revised, foresight: Foresight, place: Place, need: string | null): Plan | null {
    if (need === null || this.exhausted.has(need)) return null
    const way = new ImaginedGraph(memory, foresight, place, need).wayFrom(place)
    if (way?.hasGuess) return { basis: 'transfer', steps: way.steps }
    this.exhausted.add(need)
    return null
  }

  private searchAfresh(): void {
    ;[this.plan, this.novelty] = [null, 'any']
    this.exhausted.clear()
  }

  private enter(memory: Revised, { facts, actions }: AbstractScene, isCurious: boolean): [Foresight, Place] {
    if (this.held?.revision !== memory.revision) {
      this.held = { revision: memory.revision, rules: unrevisedOf(memory).rules }
      this.imagined.clear()
      this.searchAfresh()
    }
    const foresight = new Foresight(memory.graph, this.held.rules, this.visits, isCurious)
    const place = { ...foresight.placeOf(facts), actions }
    this.visits.set(place.key, { actions, suggested: this.visits.get(place.key)?.suggested ?? [] })
    return [foresight, place]
  }

  private suggest({ key }: Place, { basis, steps }: Plan): Suggestion {
    const actions = steps.map(({ action }) => action)
    const visit = this.visits.get(key)!
    this.visits.set(key, { ...visit, suggested: [...visit.suggested, actions[0]] })
    if (isWornOut(this.visits, key, actions[0])) this.imagined.clear()
    return { basis, actions }
  }

  private wayToNeed(memory: Revised, foresight: Foresight, place: Place, need: string): Way | null {
    if (!this.imagined.get(need)?.covers(place)) this.imagined.set(need, this.imagine(memory, foresight, place, need))
    return this.imagined.get(need)!.wayFrom(place)
  }

  private imagine(memory: Revised, foresight: Foresight, place: Place, need: string): ImaginedGraph {
    const shared = unrevised.get(memory)
    if (
      this.visits.size > MAX_SHARED_VISITS ||
      shared?.revision !== memory.revision ||
      shared.rules !== foresight.rules
    )
      return new ImaginedGraph(memory, foresight, place, need)
    const surprises = foresight.surprises(usefulActions(foresight.rules, need, place.facts))
    const key = JSON.stringify([need, place.key, surprises])
    const imagined = shared.imagined.get(key) ?? new ImaginedGraph(memory, foresight, place, need)
    if (imagined.placeCount >= MIN_SHARED_PLACES) shared.imagined.set(key, imagined)
    return imagined
  }
}
