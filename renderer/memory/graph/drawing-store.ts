import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { LinkRef } from '../../../core/memory/graph/edit'
import type { LinkView } from '../../../core/memory/graph/views'
import type { Position } from '../../../core/memory/memory-info'
import { plainWords } from '../../../core/words/terms'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import { useAgent } from '../agent-store'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import { evidenceOf, linkKey, tellingFacts } from '../wording'
import { CARD } from './boxes'
import { layOut, placeStates, type Positions } from './layout'
import { type GraphStyle, routeLinks } from './routes'

const LABEL = { height: 30, markWidth: 12, padding: 11, maxWidth: 140, macroWidth: 190 }
const pen = new OffscreenCanvas(1, 1).getContext('2d')!
pen.font = `11px ${getComputedStyle(document.body).fontFamily}`
const widthOf = (text: string): number => Math.ceil(pen.measureText(text).width)

const STYLE: GraphStyle<LinkView> = {
  card: CARD,
  keyOf: linkKey,
  labelOf(link) {
    const mark = link.edited || link.instructed || link.forbidden || link.pinned || link.macro ? LABEL.markWidth : 0
    const text = Math.max(widthOf(plainWords(link.action)), mark + widthOf(evidenceOf(link)))
    return {
      width: Math.min(link.macro ? LABEL.macroWidth : LABEL.maxWidth, text + LABEL.padding),
      height: LABEL.height,
    }
  },
}

/** Where the states on show lie, and how their links run. */
export const useDrawing = defineStore('memory-drawing', () => {
  const [editor, memories, agent, lab] = [useEditor(), useMemories(), useAgent(), useLab()]
  const positions = shallowRef<Positions>(new Map())
  /** Rises whenever everything has moved, so that the view finds its subject again. */
  const layoutCount = shallowRef(0)
  /** The places that are stored, or on their way there. */
  let kept: Positions = new Map()

  /** The lit path first, then by evidence: the layout keeps earlier links short. */
  const linksByRank = (): LinkRef[] => [
    ...editor.drawnPath,
    ...(editor.graph?.links ?? []).toSorted((a, b) => b.count - a.count),
  ]

  async function keep(): Promise<void> {
    const moved = [...positions.value].filter(([id, { x, y }]) => kept.get(id)?.x !== x || kept.get(id)?.y !== y)
    for (const [id, position] of moved) kept.set(id, position)
    if (moved.length > 0 && !lab.isReadOnly) await call('memories.place', { memoryId: memories.id!, positions: moved })
  }

  watch(
    () => memories.id,
    () => ([kept, positions.value] = [new Map(), new Map()]),
    { flush: 'sync' },
  )
  watch(
    [() => editor.graph, () => agent.activity === 'training'],
    async ([graph, isTraining], [graphBefore]) => {
      if (!graph || graph === graphBefore) return
      kept = new Map([...graph.positions, ...kept])
      const wasShown = (id: number): number => Number(positions.value.has(id))
      const ids = graph.states.map(({ id }) => id).sort((a, b) => wasShown(b) - wasShown(a))
      if (!ids.some((id) => kept.has(id))) layoutCount.value++
      positions.value = placeStates(ids, linksByRank(), kept)
      // What flashes by in fast training would otherwise fix the places of the finished graph.
      if (!isTraining) await keep()
    },
    { immediate: true },
  )

  async function tidy(): Promise<void> {
    positions.value = layOut([...positions.value.keys()], linksByRank())
    layoutCount.value++
    await keep()
  }

  return {
    positions,
    layoutCount,
    routes: computed(() => routeLinks(editor.graph?.links ?? [], positions.value, STYLE)),
    facts: computed(() => tellingFacts(editor.graph ?? { states: [], links: [] })),
    litLinks: computed(() => new Set(editor.drawnPath.map(linkKey))),
    litStates: computed(() => new Set(editor.drawnPath.flatMap(({ from, to }) => [from, to]))),
    move: (id: number, to: Position): void => void (positions.value = new Map(positions.value).set(id, to)),
    keep,
    tidy,
  }
})
