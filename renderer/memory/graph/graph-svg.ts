import type { LinkView, StateView } from '../../../core/memory/graph/views'
import { plainWords } from '../../../core/words/terms'
import { outlookOf } from '../meaning'
import { evidenceOf, kindOf } from '../wording'
import { boundsOf, type Box, CARD, cardAt } from './boxes'
import type { Positions } from './layout'
import type { Route } from './routes'
import { curve, INK, rect, svgPage, text } from './svg-parts'

export interface Drawing {
  positions: Positions
  routes: Route<LinkView>[]
  facts: Map<number, string[]>
  litLinks: Set<string>
}

const LEGEND = [
  'A card is a state: its facts, and the steps from there to meet each need, by known links alone.',
  'A link is an action: “4 of 5” is how often it led there. Blue is the chosen path, and green a goal.',
  '⊘ forbidden   ✎ edited   * pinned potential   dashed card: rare outcomes   red card: dead end',
]
const LEGEND_SIZE = { width: 580, height: 16 * LEGEND.length }

function card(state: StateView, box: Box, facts: string[]): string {
  const [left, top] = [box.x - box.width / 2 + 8, box.y - box.height / 2]
  const outline = {
    ordinary: `fill="#fff" stroke="${INK.muted}"`,
    goal: `fill="${INK.goalFill}" stroke="${INK.goal}" stroke-width="2"`,
    extraneous: `fill="#f6f7f5" stroke="${INK.muted}" stroke-dasharray="4 3"`,
    'dead-end': `fill="#fff" stroke="${INK.danger}"`,
  }[state.kind]
  const potentials = state.potentials.slice(0, CARD.needCount)
  const columnWidth = (box.width - 16) / potentials.length
  const more = state.kind !== 'goal' && facts.length > CARD.factCount && `+${facts.length - CARD.factCount} facts`
  const order = state.instruction !== null && `do: ${plainWords(state.instruction)}`
  const title = [`S${state.number}`, kindOf(state), order || (state.edited && 'edited'), more]
    .filter(Boolean)
    .join(' · ')
  return [
    rect(box, `rx="7" ${outline}`),
    text(left, top + 16, title, 28, 'font-weight="600" font-size="10"'),
    ...facts.slice(0, CARD.factCount).map((fact, row) => text(left, top + 32 + 14 * row, fact, 27)),
    ...potentials.flatMap((each, column) => [
      text(
        left + column * columnWidth,
        top + 79,
        each.need,
        Math.floor(columnWidth / 5.5),
        `font-size="9" fill="${INK.muted}"`,
      ),
      text(
        left + column * columnWidth,
        top + 91,
        `${outlookOf(state, each).short}${each.pinned ? '*' : ''}`,
        9,
        'font-size="10"',
      ),
    ]),
  ].join('')
}

/** The graph on show as a picture that needs nothing else. It must have at least one state. */
export function graphSvg(states: StateView[], { positions, routes, facts, litLinks }: Drawing): string {
  const inkOf = ({ key, link }: Route<LinkView>): string =>
    link.forbidden ? INK.danger : litLinks.has(key) ? INK.lit : INK.muted
  const lines = routes.map((route) => {
    const style = `stroke-width="${litLinks.has(route.key) ? 2.5 : 1}"${route.link.forbidden ? ' stroke-dasharray="4 3"' : ''}`
    return curve(route, inkOf(route), style)
  })
  const labels = routes.map((route) => {
    const { label, link } = route
    const style = `text-anchor="middle" fill="${inkOf(route)}"`
    const note = link.forbidden ? ' ⊘' : link.edited && !link.pinned ? ' ✎' : ''
    const action = text(label.x, label.y - 2, plainWords(link.action), 24, style)
    return (
      rect(label, 'rx="4" fill="#fff"') +
      action +
      text(label.x, label.y + 10, evidenceOf(link) + note, 40, `${style} font-size="9"`)
    )
  })
  const cards = states.map((state) => card(state, cardAt(positions.get(state.id)!), facts.get(state.id) ?? []))
  const boxes = [...[...positions.values()].map(cardAt), ...routes.map(({ label }) => label)]
  const { x, y, height } = boundsOf(boxes)
  const top = y + height / 2 + 20
  const legend = LEGEND.map((line, row) =>
    text(x, top + 12 + 16 * row, line, Infinity, `text-anchor="middle" xml:space="preserve" fill="${INK.muted}"`),
  )
  return svgPage(
    [...boxes, { x, y: top + LEGEND_SIZE.height / 2, ...LEGEND_SIZE }],
    [...lines, ...labels, ...cards, ...legend],
  )
}
