import { type CNames, cNumber } from '../../code/c'
import { sampleCounts } from '../detection/window-slider'
import { SIGNAL_MEASURES, type SignalMeasureName } from '../measures/signal'
import { FLAT_SHARE } from '../measures/signal/samples'
import type { CWindow } from './c-window'
import { measuresOf, type Plan, type PlannedView, viewsOf } from './plan'

const VIEWING = `typedef struct {
  double *values, mean, deviation;
  int count;
  char varies;
} $samples;

static inline double $stored(const $stream *stream, int source, int at) {
  at += stream->oldest;
  return stream->samples[source][at < $LENGTH ? at : at - $LENGTH];
}

/* A missing sample is interpolated linearly. At either end, the nearest sample is repeated. */
static inline double $sample(const $stream *stream, int source, int at) {
  if (!isnan($stored(stream, source, at))) return $stored(stream, source, at);
  int before = at, after = at;
  while (before > 0 && isnan($stored(stream, source, before))) before--;
  while (after < $LENGTH - 1 && isnan($stored(stream, source, after))) after++;
  const double from = $stored(stream, source, before), to = $stored(stream, source, after);
  return isnan(from) ? to : isnan(to) ? from : from + (to - from) * (at - before) / (after - before);
}

/* One source or, where y is not -1, the magnitude of several. */
static inline double $level(const $stream *stream, int x, int y, int z, int at) {
  const double along_x = $sample(stream, x, at);
  if (y < 0) return along_x;
  const double along_y = $sample(stream, y, at), along_z = z < 0 ? 0 : $sample(stream, z, at);
  return sqrt(along_x * along_x + along_y * along_y + along_z * along_z);
}

/* Fills a view with a signal or its change per second, from a sample on. Returns 0 where a source has no reading. */
static inline int $view(const $stream *stream, $samples *view, int x, int y, int z, int is_change, int start, int count) {
  double sum = 0, squares = 0, level = $level(stream, x, y, z, start);
  if (isnan(level)) return 0;
  for (int at = 0; at < count; at++) {
    const double next = start + at + 1 < $LENGTH ? $level(stream, x, y, z, start + at + 1) : level;
    sum += view->values[at] = is_change ? (next - level) * $RATE_HZ : level;
    level = next;
  }
  view->count = count;
  view->mean = sum / count;
  for (int at = 0; at < count; at++) squares += (view->values[at] - view->mean) * (view->values[at] - view->mean);
  view->deviation = sqrt(squares / count);
  view->varies = view->deviation > ${FLAT_SHARE} * fabs(view->mean);
  return 1;
}`

function measuring(plan: Plan, { code, named, lower }: CNames): string {
  const views = viewsOf(plan.recipe)
  const functions = measuresOf<SignalMeasureName>(plan).map(
    (
      name,
    ) => code`static inline double $measure_${name}($samples *own, const double *args, int arg_count, $samples *other) {
  (void)args, (void)arg_count, (void)other;
${named(SIGNAL_MEASURES[name].c).replace(/^/gm, '  ')}
}`,
  )
  const tables = plan.inputs.flatMap(({ args = [] }, place) =>
    args.length > 0 ? code`  static const double args_${place}[] $FLASH = {${args.map(cNumber).join(', ')}};\n` : [],
  )
  const filling = ({ sources: [x, y = -1, z = -1], isChange, start, count }: PlannedView, at: number): string =>
    code`$view(stream, views + ${at}, ${[x, y, z, Number(isChange), start, count].join(', ')})`
  const readings = plan.inputs.map(({ summary, args = [] }, place) => {
    const operands = [
      'views',
      args.length > 0 ? `args_${place}` : 'NULL',
      args.length,
      `views + ${views[place].length - 1}`,
    ]
    return `  stream->inputs[${place}] = ${views[place].map(filling).join(' && ')}
    ? ${lower}_measure_${summary}(${operands.join(', ')}) : NAN;`
  })
  const viewCount = Math.max(...views.map(({ length }) => length))
  return code`${functions.join('\n\n')}

static inline void $measure($stream *stream) {
${tables.join('')}  $samples views[${viewCount}];
  for (int at = 0; at < ${viewCount}; at++) views[at].values = stream->views[at];
${readings.join('\n')}
}`
}

/** A window that is resampled evenly, as `WindowSlider` slides it. Its size does not depend on the rate of the rows. */
export function cSamples(plan: Plan, names: CNames): CWindow {
  const { code } = names
  const { rateHz = 1, windowS = 0 } = plan.recipe
  const { length, hop } = sampleCounts(plan.recipe)
  const sourceCount = plan.sources.length
  const closing = code`/* A sample is the mean of the readings that are nearest to it. */
static inline void $close_sample($stream *stream) {
  for (int at = 0; at < ${sourceCount}; at++) {
    stream->samples[at][stream->oldest] = stream->counts[at] > 0 ? stream->sums[at] / stream->counts[at] : NAN;
    stream->sums[at] = stream->counts[at] = 0;
  }
  stream->oldest = (stream->oldest + 1) % $LENGTH;
}`
  return {
    macros: code`/* Rows at any rate are resampled to $RATE_HZ. The last $LENGTH samples are classified every $HOP samples. */
#define $WINDOW_S ${cNumber(windowS)}
#define $RATE_HZ ${cNumber(rateHz)}
#define $LENGTH ${length}
#define $HOP ${hop}`,
    functions: [names.named(VIEWING), measuring(plan, names), closing].join('\n\n'),
    reset: code`  stream->due_tick = $LENGTH;\n  stream->answer = $FILLING;`,
    moveOrigin: code`  stream->start_s += stream->tick / $RATE_HZ;
  stream->due_tick -= stream->tick;
  stream->tick = 0;`,
    push: code`  const long tick = (long)floor((time_s - stream->start_s) * $RATE_HZ + 0.5);
  if (tick - stream->tick > $LENGTH) stream->tick = tick - $LENGTH - 1;
  for (; stream->tick < tick; stream->tick++) $close_sample(stream);
  if (tick >= stream->due_tick) {
    $measure(stream);
    stream->answer = $judge(stream, time_s);
    stream->due_tick = tick + $HOP;
  }
  for (int at = 0; at < ${sourceCount}; at++) {
    if (!isfinite(stream->said[at])) continue;
    stream->sums[at] += stream->said[at];
    stream->counts[at]++;
  }
  return stream->answer;`,
  }
}
