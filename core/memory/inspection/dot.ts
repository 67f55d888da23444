import { plainWords } from '../../words/terms'
import { stateOf } from '../graph/graph'
import type { Memory } from '../memory'
import { linkViews, stateView } from './state-view'
import { factsAsLines } from './wording'

const SHAPES = {
  ordinary: 'style=rounded',
  goal: 'style=rounded, peripheries=2',
  extraneous: 'style="rounded,dashed"',
  'dead-end': 'shape=octagon',
}

/** Graphviz reads backslash escapes and HTML entities in a label, so both are escaped. */
function label(lines: string[]): string {
  const escaped = lines.map((line) =>
    line
      .replace(/[\\"]/g, '\\$&')
      .replaceAll('&', '&amp;')
      .replace(/\p{Cc}/gu, ' '),
  )
  return `label="${escaped.join('\\n')}"`
}

/** The whole memory, for Graphviz. */
export function toDot(memory: Memory): string {
  const { graph } = memory
  const lines = ['rankdir=LR', 'node [shape=box]']
  for (const state of graph.states.values()) {
    const { number, facts, potentials, kind, instruction, edited } = stateView(memory, state)
    const levels = potentials.map(
      ({ need, potential, pinned }) => `${need} ${potential.toFixed(2)}${pinned ? ' (pinned)' : ''}`,
    )
    const orders = instruction === null ? [] : [`do: ${plainWords(instruction)}`]
    const title = `S${number}${edited ? ' (edited)' : ''}`
    lines.push(`S${number} [${label([title, ...factsAsLines(facts), ...orders, levels.join(', ')])}, ${SHAPES[kind]}]`)
    for (const link of linkViews(graph, state)) {
      const text = [plainWords(link.action), `${link.count} of ${link.tries}`]
      if (link.pinned) text.push(`pinned at ${link.weight.toFixed(2)}`)
      if (link.believed) text.push('assumed')
      if (link.forbidden) text.push('forbidden')
      const style = link.forbidden ? ', style=dotted' : link.edited ? ', style=bold' : ''
      lines.push(`S${number} -> S${stateOf(graph, link.to).number} [${label(text)}${style}]`)
    }
  }
  return `digraph memory {\n${lines.map((line) => `  ${line};\n`).join('')}}\n`
}
