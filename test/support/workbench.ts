import { unwrap } from '../../core/errors'
import { Workbench } from '../../main/workbench'

/** A workbench whose `call` throws a call's problem, and whose file dialogs choose `chosen.path`. Close it after use. */
export async function startWorkbench(dataDir, labPath = undefined) {
  const chosen = { path: null }
  const choose = async () => chosen.path
  const desktop = {
    chooseFileToOpen: choose,
    chooseFilesToOpen: async () => [await choose()].filter(Boolean),
    chooseFileToSave: choose,
    keepAwake: () => () => undefined,
  }
  const workbench = await Workbench.start({ dataDir, labPath, desktop })
  const events = []
  workbench.onEvent((name, payload) => events.push({ name, payload }))
  const call = async (name, input = {}) => unwrap(await workbench.call(name, input))
  return { call, chosen, events, close: () => workbench.close() }
}
