import type { conceptCalls } from '../../core/api/concepts'
import { OaklingError } from '../../core/errors'
import { learnLabel } from '../concepts/learn-label'
import type { ApiContext, Handlers } from './context'

export function conceptHandlers(context: ApiContext): Handlers<typeof conceptCalls> {
  return {
    'concepts.list': () => context.lab.read('concepts.list'),
    'concepts.learn': async ({ name, settings }) => {
      const { lab, jobs } = context
      if (lab.refusal) throw new OaklingError(lab.refusal.code, lab.refusal.message, lab.refusal.remedy)
      await jobs.track(`Learning ${name}`, (options) => learnLabel(lab, name, settings, options))
    },
    'concepts.delete': (concept) => context.lab.write('concepts.delete', concept),
  }
}
