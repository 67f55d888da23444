import type { CallName, calls } from '../../core/api'
import { OaklingError } from '../../core/errors'
import { BLIND, coderOf } from '../../core/labels/coders'
import { blindCoder } from '../lab/author'
import type { Lab } from '../lab/lab'
import type { ApiContext, Handlers } from './context'

type All = Handlers<typeof calls>

/** Calls, or whole subjects, that would show or change the work of others, or what was learned from it. */
const REFUSED = new Set<CallName | 'agreement' | 'concepts' | 'evaluation' | 'lanes' | 'patterns' | 'proposals'>([
  'agreement',
  'behaviours.states',
  'coders.choose',
  'concepts',
  'decoding.apply',
  'evaluation',
  'files.export',
  'files.import',
  'files.preview',
  'labels.addMatches',
  'labels.match',
  'labels.setClasses',
  'lanes',
  'patterns',
  'proposals',
  'sensors.withShapes',
  'sessions.delete',
  'trash.empty',
])

function refuse(): never {
  throw new OaklingError(
    BLIND,
    'That is not available while you code blind.',
    'To stop, click your name at the bottom of the window and untick Code blind.',
  )
}

/** What answers a blind coder in place of the usual handlers. */
function blindHandlers(usual: All, lab: Lab, coder: string): Partial<All> {
  async function ifOwn<Value>(ids: string[], act: () => Value | Promise<Value>): Promise<Value> {
    const labels = await Promise.all(ids.map((id) => lab.read('labels.get', id)))
    return labels.every((label) => coderOf(label) === coder) ? act() : refuse()
  }
  async function labelCounts(): Promise<Map<string, number>> {
    const bySession = Map.groupBy(await lab.read('labels.counted', { coder }), ({ sessionId }) => sessionId)
    return new Map([...bySession].map(([sessionId, labels]) => [sessionId, labels.length]))
  }
  return {
    'concepts.list': () => [],
    'history.get': () => lab.read('history.getOwn', { coder }),
    'history.undo': () => lab.write('history.stepOwn', { direction: 'undo', coder }),
    'history.redo': () => lab.write('history.stepOwn', { direction: 'redo', coder }),
    'labels.all': () => lab.read('labels.all', { coder }),
    'labels.list': ({ sessionId }) => lab.read('labels.counted', { sessionId, coder }),
    'labels.names': () => lab.read('labels.names', { coder }),
    'labels.classSets': () => lab.read('labels.classSets', { coder }),
    'labels.delete': (input) => ifOwn([input.id], () => usual['labels.delete'](input)),
    'labels.merge': ({ id }) => ifOwn([id], () => lab.write('labels.merge', { id, coder })),
    'labels.nudge': (input) => ifOwn([input.id], () => usual['labels.nudge'](input)),
    'labels.rename': (input) => ifOwn(input.ids, () => usual['labels.rename'](input)),
    'labels.split': (input) => ifOwn([input.id], () => usual['labels.split'](input)),
    'labels.statistics': (query) => usual['labels.statistics']({ ...query, coder }),
    'labels.update': (input) => ifOwn([input.id], () => usual['labels.update'](input)),
    'sessions.labelCounts': labelCounts,
    'sessions.list': async () => {
      const [sessions, counts, sets] = await Promise.all([
        lab.read('sessions.list'),
        labelCounts(),
        lab.read('labels.setNames'),
      ])
      // An imported column of classes is a channel too, and would give its labels away.
      return sessions.map((session) => ({
        ...session,
        labelCount: counts.get(session.id) ?? 0,
        channels: session.channels.filter(({ name }) => !sets.includes(name)),
      }))
    },
    'trash.list': async () =>
      (await lab.read('trash.list')).map((item) => (item.kind === 'session' ? { ...item, contents: '' } : item)),
  }
}

/** Blindness is kept here, behind the window, so that no view can show what it was never sent. */
export function withBlindness(usual: All, context: ApiContext): All {
  const refused: ReadonlySet<string> = REFUSED
  const guarded = (Object.keys(usual) as CallName[]).map((name) => [
    name,
    (input: never): unknown => {
      const coder = blindCoder()
      if (coder === undefined) return usual[name](input)
      const isRefused = refused.has(name) || refused.has(name.split('.')[0])
      return (blindHandlers(usual, context.lab, coder)[name] ?? (isRefused ? refuse : usual[name]))(input)
    },
  ])
  return Object.fromEntries(guarded) as All
}
