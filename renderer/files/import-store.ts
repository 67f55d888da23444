import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import type { ImportChoices, ImportOffer, ImportReport } from '../../core/api/files'
import { toProblem, type Problem } from '../../core/errors'
import type { TimeUnit } from '../../core/tables/time-plan'
import { call, onEvent } from '../ui/api'
import { counted } from '../../core/wording'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import { inform, reportProblem, showProblem } from '../ui/notices'

/** Failures that another choice of columns can mend. */
const WRONG_CHOICE = ['table-column', 'table-time', 'table-labels']

/** The way from picking a file to its open session. */
export const useImport = defineStore('import', () => {
  const lab = useLab()
  const navigation = useNavigation()
  const offer = shallowRef<ImportOffer | null>(null)
  const problem = shallowRef<Problem | null>(null)
  const stage = ref<'idle' | 'picking' | 'asking' | 'importing'>('idle')
  /** The mounted import buttons. The first shows the dialog. */
  const hosts = ref<string[]>([])
  const name = ref('')
  const timeColumn = ref<string | null>(null)
  const timeUnit = ref<TimeUnit>('s')
  const rateHz = ref(1)
  const labelColumn = ref<string | null>(null)
  const timeForm = computed(() => offer.value?.columns.find((column) => column.name === timeColumn.value)?.asTime)

  function chooseTime(column: string | null): void {
    timeColumn.value = column
    if (timeForm.value && timeForm.value !== 'stamp') timeUnit.value = timeForm.value
    if (labelColumn.value === column) labelColumn.value = null
  }

  async function pick(): Promise<void> {
    if (stage.value !== 'idle') return
    stage.value = 'picking'
    offer.value = (await call('files.choose').catch(reportProblem)) ?? null
    stage.value = offer.value ? 'asking' : 'idle'
    if (!offer.value) return
    if (hosts.value.length === 0) navigation.workspace = 'sessions'
    problem.value = null
    name.value = offer.value.name
    labelColumn.value = offer.value.labelColumn
    chooseTime(offer.value.timeColumn)
  }

  function choices(): ImportChoices {
    const time =
      timeColumn.value === null ? { rateHz: rateHz.value } : { timeColumn: timeColumn.value, timeUnit: timeUnit.value }
    return { name: name.value, labelColumn: labelColumn.value ?? undefined, ...time }
  }

  /** The dialog closes meanwhile, which leaves the status bar's progress and cancel, and Stop, within reach. */
  async function run(): Promise<void> {
    stage.value = 'importing'
    try {
      const report = await call('files.import', { fileId: offer.value!.fileId, ...choices() })
      await lab.refreshSessions()
      navigation.openSession(report.session.id)
      announce(report)
      stage.value = 'idle'
    } catch (error) {
      problem.value = toProblem(error)
      stage.value = WRONG_CHOICE.includes(problem.value.code) ? 'asking' : 'idle'
      if (stage.value === 'idle') reportProblem(error)
    }
  }

  onEvent('menu.command', ({ command }) => {
    if (command === 'import') void pick()
  })

  return {
    offer,
    problem,
    stage,
    hosts,
    name,
    timeColumn,
    timeUnit,
    timeForm,
    rateHz,
    labelColumn,
    chooseTime,
    pick,
    run,
  }
})

function announce({ session, notes }: ImportReport): void {
  const summary = `Imported ${counted(session.rowCount, 'row')} and ${counted(session.labelCount, 'label')}`
  const detail = notes.map(({ text }) => text).join(' ')
  if (notes.some(({ lossy }) => lossy)) showProblem({ message: `${summary}, but not all of the file.`, remedy: detail })
  else inform(summary, detail)
}
