import type { calls } from '../../core/api'
import { conceptHandlers } from './concepts'
import type { ApiContext, Handlers } from './context'
import { figureHandlers } from './figures'
import { fileHandlers } from './files'
import { labHandlers } from './lab'
import { labelHandlers } from './labels'
import { replayHandlers } from './replay'
import { robotHandlers } from './robot'
import { sessionHandlers } from './sessions'
import { traceHandlers } from './traces'

export function createHandlers(context: ApiContext): Handlers<typeof calls> {
  return {
    ...figureHandlers(context),
    ...fileHandlers(context),
    ...conceptHandlers(context),
    ...labHandlers(context),
    ...labelHandlers(context),
    ...replayHandlers(context),
    ...robotHandlers(context),
    ...sessionHandlers(context),
    ...traceHandlers(context),
  }
}
