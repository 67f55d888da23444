import { Activity, Lightbulb, Radio } from '@lucide/vue'
import { defineAsyncComponent, type Component } from 'vue'
import type { WorkspaceName } from '../ui/navigation'

export interface Workspace {
  title: string
  icon: Component
  view: Component
}

const found = import.meta.glob<{ default: Component }>(['../*/*Workspace.vue', '../record/RobotBar.vue'])
export const load = (path: string): Component =>
  defineAsyncComponent(found[path] ?? (async () => ({ render: () => null })))

/** Each is loaded when it is first opened, so that the window starts with only what it shows. */
export const workspaces: Record<WorkspaceName, Workspace> = {
  record: { title: 'Record', icon: Radio, view: load('../record/RecordWorkspace.vue') },
  sessions: { title: 'Sessions', icon: Activity, view: load('../sessions/SessionsWorkspace.vue') },
  concepts: { title: 'Concepts', icon: Lightbulb, view: load('../concepts/ConceptsWorkspace.vue') },
}
