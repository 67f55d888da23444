import type { Position } from '../../../core/memory/memory-info'
import { boundsOf, type Box, boxAt, overlaps, type Size } from './boxes'
import type { Positions } from './layout'

export interface Ends {
  from: number
  to: number
}

/** What routing needs to know of one kind of graph. */
export interface GraphStyle<Link> {
  card: Size
  keyOf(link: Link): string
  labelOf(link: Link): Size
}

/** How a link is drawn, on screen and in a picture alike. `line` and `arrow` are SVG paths. */
export interface Route<Link = Ends> {
  key: string
  link: Link
  line: string
  arrow: string
  label: Box
}

const BENDS = [0, 50, -50, 80, -80, 120, -120, 240, -240, 360, -360, 500, -500]
const LABEL_PLACES = [0.5, 0.38, 0.62, 0.26, 0.74]
const SAMPLES = [0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85]

const point = ({ x, y }: Position): string => `${x.toFixed(1)} ${y.toFixed(1)}`

/** Each link takes the straightest curve that passes no card and whose label covers nothing. */
export function routeLinks<Link extends Ends>(
  links: Link[],
  positions: Positions,
  style: GraphStyle<Link>,
): Route<Link>[] {
  const cards = [...positions.values()].map((centre) => boxAt(centre, style.card))
  const drawable = links.filter(({ from, to }) => positions.has(from) && positions.has(to))
  const routes: Route<Link>[] = []
  for (const loops of Map.groupBy(
    drawable.filter(({ from, to }) => from === to),
    ({ from }) => from,
  ).values()) {
    routes.push(...loops.map((link, index) => routeLoop(link, positions.get(link.from)!, index, loops.length, style)))
  }
  const between = drawable.filter(({ from, to }) => from !== to)
  for (const parallel of Map.groupBy(
    between,
    ({ from, to }) => `${Math.min(from, to)} ${Math.max(from, to)}`,
  ).values()) {
    const bends = new Set(parallel.length === 2 ? BENDS.slice(1) : BENDS)
    for (const link of parallel) {
      if (bends.size === 0) BENDS.forEach((bend) => bends.add(bend * 1.25 + 60))
      routes.push(routeCurve(link, positions, bends, cards, routes, style))
    }
  }
  return routes
}

/** Loops stack along a card's right side. */
function routeLoop<Link>(
  link: Link,
  centre: Position,
  index: number,
  count: number,
  style: GraphStyle<Link>,
): Route<Link> {
  const size = style.labelOf(link)
  const x = centre.x + style.card.width / 2
  const offset = index - (count - 1) / 2
  const sideY = centre.y + offset * Math.min(size.height + 2, (style.card.height - 16) / count)
  const y = centre.y + offset * (size.height + 2)
  const [back, end] = [
    { x: x + 30, y: y + 18 },
    { x, y: sideY + 6 },
  ]
  const line = `M${point({ x, y: sideY - 6 })}C${point({ x: x + 30, y: y - 18 })} ${point(back)} ${point(end)}`
  return {
    key: style.keyOf(link),
    link,
    line,
    arrow: arrowAt(end, back),
    label: { ...size, x: x + 23 + size.width / 2, y },
  }
}

/** Takes the bend that it uses out of `bends`, so that parallel links part. */
function routeCurve<Link extends Ends>(
  link: Link,
  positions: Positions,
  bends: Set<number>,
  cards: Box[],
  routes: Route[],
  style: GraphStyle<Link>,
): Route<Link> {
  const [from, to] = [positions.get(link.from)!, positions.get(link.to)!]
  const reach = boundsOf([boxAt(from, style.card), boxAt(to, style.card)])
  const nearCards = cards.filter((card) => overlaps(card, reach, 250))
  const nearLabels = routes.map(({ label }) => label).filter((label) => overlaps(label, reach, 250))
  const size = style.labelOf(link)
  // A bend means the same side for both directions.
  const scale = (link.from < link.to ? 1 : -1) / (Math.hypot(to.x - from.x, to.y - from.y) || 1)
  let best: { cost: number; bend: number; curve: Position[]; label: Box } | undefined

  for (const bend of bends) {
    const control = {
      x: (from.x + to.x) / 2 + (to.y - from.y) * scale * bend * 0.75,
      y: (from.y + to.y) / 2 - (to.x - from.x) * scale * bend * 0.75,
    }
    const curve = [edgeOf(from, control, style.card), control, edgeOf(to, control, style.card)]
    const dots = SAMPLES.map((share) => ({ ...along(curve, share), width: 0, height: 0 }))
    const crossings = [...nearCards, ...nearLabels].filter((box) => dots.some((dot) => overlaps(dot, box))).length
    for (const share of LABEL_PLACES) {
      const label = { ...size, ...along(curve, share) }
      const covers = (box: Box): boolean => overlaps(label, box, 2)
      const cost = crossings + 6 * nearCards.filter(covers).length + 5 * nearLabels.filter(covers).length
      if (!best || cost < best.cost) best = { cost, bend, curve, label }
    }
    if (best?.cost === 0) break
  }
  const { bend, curve, label } = best!
  bends.delete(bend)
  const [start, control, end] = curve
  return {
    key: style.keyOf(link),
    link,
    line: `M${point(start)}Q${point(control)} ${point(end)}`,
    arrow: arrowAt(end, control),
    label,
  }
}

/** Where the ray from a card's centre leaves it. */
function edgeOf(centre: Position, towards: Position, card: Size): Position {
  const [dx, dy] = [towards.x - centre.x, towards.y - centre.y]
  const share = 1 / Math.max(1, Math.abs(dx) / (card.width / 2 + 1), Math.abs(dy) / (card.height / 2 + 1))
  return { x: centre.x + dx * share, y: centre.y + dy * share }
}

function along([start, control, end]: Position[], share: number): Position {
  const [a, b, c] = [(1 - share) ** 2, 2 * share * (1 - share), share ** 2]
  return { x: a * start.x + b * control.x + c * end.x, y: a * start.y + b * control.y + c * end.y }
}

function arrowAt(tip: Position, from: Position): string {
  const angle = Math.atan2(from.y - tip.y, from.x - tip.x)
  const headCorner = (turn: number): string =>
    point({ x: tip.x + 9 * Math.cos(angle + turn), y: tip.y + 9 * Math.sin(angle + turn) })
  return `M${point(tip)}L${headCorner(0.4)}L${headCorner(-0.4)}Z`
}
