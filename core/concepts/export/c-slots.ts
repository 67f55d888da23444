import { type CNames, cNumber } from '../../code/c'
import { MEASURES, type MeasureName } from '../measures'
import { TIME_SLACK_S } from '../measures/reading-window'
import type { CWindow } from './c-window'
import { measuresOf, type Plan } from './plan'
import { capacitiesOf, LEAST_SLOTS, slotColumns } from './ram'

const SLACK = cNumber(TIME_SLACK_S)

function macros({ concept, recipe }: Plan, { code }: CNames): string {
  const { avr, other } = capacitiesOf(concept)
  return code`#define $WINDOW_S ${cNumber(recipe.windowS ?? 0)}
/* The slots in a window. Each row has its own while there is room, and beyond that neighbours share one. */
#ifndef $CAPACITY
#ifdef __AVR__
#define $CAPACITY ${avr}
#else
#define $CAPACITY ${other}
#endif
#endif`
}

function sliding({ inputs, sources }: Plan, { code }: CNames): string {
  const columns = slotColumns(inputs)
  const width = 1 + columns.length
  const starts = columns.map(
    ({ source, start }, at) => code`  value = $finite(stream->said[${source}]);
  slot[${at + 1}] = ${start === 'value' ? start : `isnan(value) ? NAN : ${start}`};`,
  )
  return code`static inline void $remove($stream *stream, int place) {
  for (int column = 1; column < ${width}; column++) {
    if (place < stream->older[column]) stream->older[column]--;
    else if (place == 0 && !isnan(stream->slots[0][column])) stream->older[column] = -1;
  }
  stream->count--;
  memmove(stream->slots + place, stream->slots + place + 1, (size_t)(stream->count - place) * sizeof *stream->slots);
}

static inline double $join(int column, double earlier, double later) {
  if (isnan(earlier)) return later;
  if (isnan(later)) return earlier;
${columns.map(({ join }, at) => `  if (column == ${at + 1}) return ${join};`).join('\n')}
  return earlier;
}

/* Frees a slot by joining the two neighbours that span the least time. */
static inline void $make_room($stream *stream, double time_s) {
  double least_s = INFINITY;
  int best = 0;
  for (int place = 0; place + 1 < stream->count; place++) {
    const double span_s = (place + 2 < stream->count ? stream->slots[place + 2][0] : time_s) - stream->slots[place][0];
    if (span_s > least_s) continue;
    least_s = span_s;
    best = place;
  }
  for (int column = 1; column < ${width}; column++) {
    stream->slots[best][column] = $join(column, stream->slots[best][column], stream->slots[best + 1][column]);
  }
  $remove(stream, best + 1);
}

static inline void $add_slot($stream *stream, double time_s) {
  if (stream->count == ($CAPACITY)) {
    if (($CAPACITY) >= ${LEAST_SLOTS}) {
      $make_room(stream, time_s);
    } else {
      stream->lost_s = stream->slots[0][0];
      $remove(stream, 0);
    }
  }
  double value, *slot = stream->slots[stream->count++];
  slot[0] = time_s;
${starts.join('\n')}
}

static inline void $slide($stream *stream, double time_s) {
  int source = 0;
  while (stream->count > 0 && time_s - stream->slots[0][0] > $WINDOW_S + ${SLACK}) $remove(stream, 0);
  while (source < ${sources.length} && !isfinite(stream->said[source])) source++;
  if (source < ${sources.length}) $add_slot(stream, time_s);
  for (int column = 1; column < ${width}; column++) {
    if (stream->older[column] < 0) stream->older[column] = stream->count;
  }
}`
}

/** A window of summaries, as `Slider` slides it. */
export function cSlots(plan: Plan, names: CNames): CWindow {
  const { code, named } = names
  const columns = slotColumns(plan.inputs)
  const measures = measuresOf<MeasureName>(plan).map(
    (name) => code`static inline double $measure_${name}(const $stream *stream, int column, double at) {
  (void)at;
${named(MEASURES[name].c).replace(/^/gm, '  ')}
}`,
  )
  const readings = plan.inputs.map(({ source, summary, at = 0 }, place) => {
    const column = 1 + columns.findIndex((each) => each.source === source && each.summary === summary)
    return code`  stream->inputs[${place}] = $measure_${summary}(stream, ${column}, ${cNumber(at)});`
  })
  return {
    macros: macros(plan, names),
    functions: [sliding(plan, names), ...measures].join('\n\n'),
    reset: '  stream->lost_s = -INFINITY;',
    moveOrigin: `  stream->lost_s -= by_s;
  for (int place = 0; place < stream->count; place++) stream->slots[place][0] -= by_s;`,
    push: code`  $slide(stream, time_s);
  if (time_s - stream->start_s < $WINDOW_S - ${SLACK}) return $FILLING;
  if (time_s - stream->lost_s <= $WINDOW_S + ${SLACK}) return $OVERFLOW;
${readings.join('\n')}
  return $judge(stream, time_s);`,
  }
}
