import type { LinkRef } from '../../../core/memory/graph/edit'
import type { LinkView, StateView } from '../../../core/memory/graph/views'
import { counted } from '../../../core/wording'
import { plainWords } from '../../../core/words/terms'
import { outlookOf } from '../meaning'
import { evidenceOf, factsInWords, kindOf, linkKey } from '../wording'
import { INK, text } from './svg-parts'

export interface FigureSubject {
  states: StateView[]
  links: LinkView[]
  path: LinkRef[]
  /** The need that the path serves. */
  need: string | null
}

/** Lengths are in points, and no type is smaller than `FONT`. */
const WIDTH_MM = 85
const POINTS_PER_MM = 72 / 25.4
const WIDTH = WIDTH_MM * POINTS_PER_MM
const FONT = 7.5
const LINE = 9.5
const LETTER = 0.52 * FONT
const BOLD = 'font-weight="700"'
const BOLD_WIDENING = 1.15
const PAD = 4
const GAP = 11
const LANE = 5
/** As many as a page's column has room for. */
const MAX_STATES = 10
const MAX_LINKS_PER_STATE = 4

function wrapped(words: string, width: number): string[] {
  const most = Math.floor(width / LETTER)
  return words.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, 'gu')) ?? []
}

/** The chosen path first. A graph that is too large to fit is cut down to that path, where there is one. */
function statesToShow({ states, links, path }: FigureSubject): StateView[] {
  const order = new Set(path.flatMap(({ from, to }) => [from, to]))
  const follow = (id: number): void => {
    order.add(id)
    for (const { from, to } of links) if (from === id && !order.has(to)) follow(to)
  }
  if (states.length <= MAX_STATES || path.length < 2) {
    for (const id of [...order, ...states.filter(({ kind }) => kind !== 'goal').map((state) => state.id)]) follow(id)
    for (const { id } of states) order.add(id)
  }
  return [...order].flatMap((id) => states.find((state) => state.id === id) ?? []).slice(0, MAX_STATES)
}

function arrow(points: string, x: number, y: number, direction: 'down' | 'left', ink: string, style: string): string {
  const head = direction === 'down' ? 'l-2.2 -4.4h4.4z' : 'l4.4 -2.2v4.4z'
  return `<path d="${points}" fill="none" stroke="${ink}" ${style}/><path d="M${x} ${y}${head}" fill="${ink}"/>`
}

const STROKES = {
  lit: { ink: INK.lit, style: 'stroke-width="1.4"', name: 'chosen path' },
  plain: { ink: INK.muted, style: 'stroke-width="0.6"', name: 'other link' },
  forbidden: { ink: INK.danger, style: 'stroke-width="0.7" stroke-dasharray="2 1.5"', name: 'forbidden' },
}
type Stroke = (typeof STROKES)[keyof typeof STROKES]

function legend(top: number, strokes: Stroke[], notes: string[]): { parts: string[]; bottom: number } {
  const parts = [`<path d="M0 ${top}H${WIDTH}" stroke="${INK.muted}" stroke-width="0.4"/>`]
  let y = top + (strokes.length > 0 ? LINE + 2 : 2)
  strokes.forEach(({ ink, style, name }, at) => {
    parts.push(
      `<path d="M${1 + 75 * at} ${y - 2.5}h14" stroke="${ink}" ${style}/>`,
      text(19 + 75 * at, y, name, Infinity),
    )
  })
  for (const line of notes.flatMap((note) => wrapped(note, WIDTH))) parts.push(text(1, (y += LINE), line, Infinity))
  return { parts, bottom: y + PAD }
}

/**
 * A picture one column of a paper wide. States stand one below another, and each lists its actions. An arrow goes
 * straight down to the next state, or else along its target's lane at the right.
 */
export function columnFigure(subject: FigureSubject, stateCount: number): string {
  const states = statesToShow(subject)
  const rowOf = new Map(states.map(({ id }, row) => [id, row]))
  const lit = new Set(subject.path.map(linkKey))
  const strokeOf = (link: LinkView): Stroke =>
    STROKES[link.forbidden ? 'forbidden' : lit.has(linkKey(link)) ? 'lit' : 'plain']
  const rank = (link: LinkView): number =>
    4 * Number(lit.has(linkKey(link))) + 2 * Number(link.edited || link.instructed) + Number(link.to !== link.from)
  const among = subject.links.filter(({ from, to }) => rowOf.has(from) && rowOf.has(to))
  const links = states.flatMap(({ id }) =>
    among
      .filter(({ from }) => from === id)
      .sort((a, b) => rank(b) - rank(a) || b.count - a.count)
      .slice(0, MAX_LINKS_PER_STATE),
  )
  const downward = new Set(
    states.map(({ id }, row) => links.find(({ from, to }) => from === id && rowOf.get(to) === row + 1)),
  )
  const lanes = [...new Set(links.filter((link) => link.to !== link.from && !downward.has(link)).map(({ to }) => to))]
  const right = WIDTH - 1 - (lanes.length > 0 ? LANE * (lanes.length + 1) : 0)
  const common =
    states.length > 1 ? states[0].facts.filter((fact) => states.every(({ facts }) => facts.includes(fact))) : []

  const parts: string[] = []
  const [tops, exits] = [new Map<number, number>(), new Map<LinkView, number>()]
  let y = 1
  for (const state of states) {
    const top = y
    const inside: string[] = []
    const write = (words: string, attributes = ''): void => {
      for (const line of wrapped(words, (right - 2 * PAD) / (attributes === BOLD ? BOLD_WIDENING : 1)))
        inside.push(text(1 + PAD, (y += LINE), line, Infinity, attributes))
    }
    const outlook = state.potentials.find(({ need }) => need === subject.need)
    const own = state.facts.filter((fact) => !common.includes(fact))
    write(
      `S${state.number} · ${kindOf(state) || (outlook ? outlookOf(state, outlook).full : '')}`.replace(/ · $/, ''),
      BOLD,
    )
    write(own.length === 0 && common.length > 0 ? 'only the facts common to all states' : factsInWords(own))
    if (state.instruction !== null) write(`Instruction: ${plainWords(state.instruction)}`, 'font-style="italic"')
    for (const link of links
      .filter(({ from }) => from === state.id)
      .sort((a, b) => Number(downward.has(a)) - Number(downward.has(b)))) {
      const target = link.to === link.from ? 'no change' : `S${states[rowOf.get(link.to)!].number}`
      write(`${plainWords(link.action)} → ${target} (${evidenceOf(link)})`, `fill="${strokeOf(link).ink}"`)
      exits.set(link, y)
    }
    y += PAD
    const paint =
      state.kind === 'goal'
        ? `fill="${INK.goalFill}" stroke="${INK.goal}" stroke-width="1.2"`
        : `fill="#fff" stroke="${INK.text}" stroke-width="0.6"`
    parts.push(`<rect x="1" y="${top}" width="${right - 1}" height="${y - top}" rx="3" ${paint}/>`, ...inside)
    tops.set(state.id, top)
    y += GAP
  }
  for (const [link, exit] of exits) {
    if (link.to === link.from) continue
    const [{ ink, style }, top] = [strokeOf(link), tops.get(link.to)!]
    const lane = right + LANE * (lanes.indexOf(link.to) + 2)
    if (downward.has(link)) parts.push(arrow(`M20 ${exit + PAD}V${top - 3}`, 20, top, 'down', ink, style))
    else
      parts.push(arrow(`M${right} ${exit - 2.5}H${lane}V${top + 7}H${right + 3}`, right, top + 7, 'left', ink, style))
  }

  const isCut = states.length < stateCount || links.length < among.length
  const { parts: key, bottom } = legend(
    y - GAP / 2,
    Object.values(STROKES).filter((stroke) => links.some((link) => strokeOf(link) === stroke)),
    [
      'A box is a state, with its facts and actions. “4 of 5” is how often an action led there.',
      ...(links.some(({ believed, pinned }) => believed || pinned)
        ? ['An assumed or pinned link was set by hand.']
        : []),
      ...(links.some(({ macro }) => macro) ? ['An action of several steps is a macro.'] : []),
      ...(common.length > 0 ? [`In every state: ${factsInWords(common)}.`] : []),
      ...(isCut ? [`Shown: ${states.length} of ${counted(stateCount, 'state')}, and the main links among them.`] : []),
    ],
  )
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH_MM}mm" height="${(bottom / POINTS_PER_MM).toFixed(2)}mm" viewBox="0 0 ${WIDTH} ${bottom}" font-family="Helvetica, Arial, sans-serif" font-size="${FONT}" fill="${INK.text}">`,
    `<rect width="${WIDTH}" height="${bottom}" fill="#fff"/>`,
    ...parts,
    ...key,
    '</svg>',
  ].join('\n')
}
