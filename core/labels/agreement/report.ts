import { counted, listed, percent } from '../../wording'
import type { Agreement, Confusion, PairAgreement } from './agreement'

export const NO_LABEL = '(no label)'

export const coefficientText = (value: number | null): string => value?.toFixed(3) ?? 'undefined'
const shareText = (share: number | null): string => (share === null ? 'undefined' : percent(share))

/** The columns of a table of pairs, in the window and on the command line. */
export const PAIR_COLUMNS: { title: string; cell(pair: PairAgreement): string }[] = [
  { title: 'Coders', cell: ({ coders }) => coders.join(' and ') },
  { title: 'Sessions', cell: ({ sessions }) => String(sessions.length) },
  { title: "Cohen's kappa", cell: ({ kappa }) => coefficientText(kappa) },
  { title: 'Time in agreement', cell: ({ timeAgreement }) => shareText(timeAgreement) },
  { title: 'Events', cell: ({ eventCounts }) => eventCounts.join(' and ') },
  {
    title: 'Starts match',
    cell: ({ matched, eventAgreement: share }) => `${matched}${share === null ? '' : ` (${percent(share)})`}`,
  },
  { title: 'Both ends match', cell: ({ matchedAtBothEnds }) => String(matchedAtBothEnds) },
]

/** What the figures are taken over, or why there are none. */
export function scopeText({ name, coders, sessions, sessionsOfOne }: Agreement): string {
  if (sessions.length === 0) {
    const who =
      coders.length > 0
        ? `It was coded by ${listed(coders)}.`
        : 'Labels made by a condition, pattern or concept do not count as a coder’s.'
    return `No session has been coded for "${name}" by two coders. ${who}`
  }
  const leftOut =
    sessionsOfOne.length > 0 ? ` These are left out, because only one coder coded them: ${listed(sessionsOfOne)}.` : ''
  return `Agreement is measured over ${counted(sessions.length, 'session')} that at least two coders coded.${leftOut}`
}

type Row = (string | number)[]

/** One figure a row, with the header first. An undefined figure is an empty cell. */
export function agreementRows({ name, toleranceS, stepS, sessions, alpha, pairs }: Agreement): Row[] {
  const row = (measure: string, value: number | null, coders = ['', ''], said = ['', '']): Row => [
    name,
    measure,
    ...coders,
    ...said,
    value ?? '',
  ]
  const cells = (measure: string, { names, matrix }: Confusion, coders: string[]): Row[] =>
    names.flatMap((first, i) =>
      names.map((second, j) => row(measure, matrix[i][j], coders, [first ?? NO_LABEL, second ?? NO_LABEL])),
    )
  return [
    ['name', 'measure', 'first_coder', 'second_coder', 'first_label', 'second_label', 'value'],
    row('tolerance_s', toleranceS),
    row('step_s', stepS),
    row('sessions', sessions.length),
    row('krippendorff_alpha', alpha),
    ...pairs.flatMap((pair) => [
      ...Object.entries({
        shared_sessions: pair.sessions.length,
        duration_s: pair.durationS,
        cohen_kappa: pair.kappa,
        time_agreement: pair.timeAgreement,
        first_events: pair.eventCounts[0],
        second_events: pair.eventCounts[1],
        matched_events: pair.matched,
        matched_at_both_ends: pair.matchedAtBothEnds,
        event_agreement: pair.eventAgreement,
      }).map(([measure, value]) => row(measure, value, pair.coders)),
      ...cells('confusion_s', pair.seconds, pair.coders),
      ...cells('confusion_events', pair.events, pair.coders),
    ]),
  ]
}
