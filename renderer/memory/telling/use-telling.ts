import { shallowRef, type Ref } from 'vue'
import type { Problem } from '../../../core/errors'
import type { MacroOutcome } from '../../../core/memory/graph/views'
import type { Telling } from '../../../core/memory/telling/telling'
import { plainWords } from '../../../core/words/terms'
import { openInPerform } from '../../perform/store'
import { call } from '../../ui/api'
import { useAgent } from '../agent-store'
import { useMemories } from '../memories-store'
import { useRefusal } from '../use-refusal'

const REASONS = {
  forbidden: 'is forbidden',
  'not-offered': 'cannot be done here',
  'no-effect': 'had no effect after several tries',
  surprise: 'led somewhere that it did not expect',
  ended: 'had not been reached when the trial ended or was stopped',
}

export function macroOutcomeInWords({ done, stop }: MacroOutcome): string {
  const steps = done.map((action) => plainWords(action)).join(', ')
  if (!stop) return `It did: ${steps}.`
  const reason = `“${plainWords(stop.action)}” ${REASONS[stop.because]}`
  return done.length > 0
    ? `It did: ${steps}. Then it stopped, because ${reason}.`
    : `It ${stop.because === 'no-effect' ? 'gave up' : 'did nothing'}, because ${reason}.`
}

/** Tells the agent on show to do something, and holds what came of it. */
export function useTelling(): {
  answer: Ref<Telling | null>
  refusal: Ref<Problem | null>
  tell(utterance: string): Promise<void>
} {
  const [memories, agent] = [useMemories(), useAgent()]
  const { refusal, attempt } = useRefusal()
  const answer = shallowRef<Telling | null>(null)
  const tell = (utterance: string): Promise<void> =>
    attempt(async () => {
      answer.value = null
      answer.value = await call('perception.tell', { utterance, memoryId: memories.id, command: agent.command })
      if (answer.value.kind === 'concept') await openInPerform(answer.value.name)
    })
  return { answer, refusal, tell }
}
