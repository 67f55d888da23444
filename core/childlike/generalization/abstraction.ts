/** A scene as memory holds it. `actions[i]` is memory's name for the i-th action that the world offered. */
export interface AbstractScene {
  facts: string[]
  actions: string[]
}

/** Every observation passes through this before it is matched. */
export type Abstraction = (facts: string[], actions: string[]) => AbstractScene

export const IDENTITY: Abstraction = (facts, actions) => ({ facts, actions })
