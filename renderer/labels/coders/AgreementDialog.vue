<script setup lang="ts">
import { computed, ref } from 'vue'
import { DEFAULT_STEP_S } from '../../../core/labels/agreement/coded-sessions'
import { agreementRows, coefficientText, PAIR_COLUMNS, scopeText } from '../../../core/labels/agreement/report'
import { counted } from '../../../core/wording'
import AdvancedSettings from '../../ui/AdvancedSettings.vue'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import ModalDialog from '../../ui/ModalDialog.vue'
import ConfusionTable from './ConfusionTable.vue'
import { useCoders } from './store'
import { useAgreement } from './use-agreement'

const emit = defineEmits<{ close: [] }>()
const [lab, coders] = [useLab(), useCoders()]
const { form, names, found, problem } = useAgreement()
const compared = computed({
  get: () => form.coders ?? found.value?.agreement.coders ?? [],
  set: (chosen) => (form.coders = chosen),
})
const pairs = computed(() => found.value?.agreement.pairs ?? [])
const pairAt = ref(0)
const pair = computed(() => pairs.value.at(pairAt.value) ?? pairs.value.at(0))
/** A notice would lie behind the dialog. */
const outcome = ref('')

async function exportTable(): Promise<void> {
  const { agreement } = found.value!
  const fileName = await call('figures.saveTable', {
    name: `${agreement.name} agreement`,
    rows: agreementRows(agreement),
  })
  if (fileName) outcome.value = `Exported ${fileName}.`
}

function settle(): void {
  coders.start(found.value!.query)
  emit('close')
}

async function takeAgreed(): Promise<void> {
  const { query, agreedCount } = found.value!
  await call('agreement.settle', { query })
  outcome.value = `Added ${counted(agreedCount, 'event')} to the consensus.`
}

const hasOwnStep = form.stepS !== DEFAULT_STEP_S
</script>

<template>
  <ModalDialog title="Agreement between coders" :width-px="820" close-label="Close" @close="emit('close')">
    <div class="row">
      <label class="field grow">
        Label name or class set
        <select v-model="form.name">
          <option v-for="name in names" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
      <label class="field"> Tolerance (s) <input v-model="form.toleranceS" type="number" min="0" step="any" /> </label>
    </div>
    <p class="muted">Two events match if they start within the tolerance of each other.</p>
    <div class="row coders" role="group" aria-label="Coders to compare">
      <label v-for="each in lab.coders" :key="each" class="row">
        <input v-model="compared" type="checkbox" :value="each" />{{ each }}
      </label>
    </div>
    <p v-if="problem" class="callout danger" role="alert">{{ problem }}</p>
    <p v-else-if="found" :class="pair ? 'muted' : 'callout'">
      {{ scopeText(found.agreement) }}
      <template v-if="!pair"
        >To include a session in which a coder saw no event, that coder ticks Fully coded in it.</template
      >
    </p>
    <template v-if="found && pair">
      <table aria-label="Pairs of coders">
        <thead>
          <tr>
            <th v-for="({ title }, at) in PAIR_COLUMNS" :key="title" :class="{ number: at > 0 }">{{ title }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(each, row) in pairs" :key="row">
            <td v-for="({ title, cell }, at) in PAIR_COLUMNS" :key="title" :class="{ number: at > 0 }">
              {{ cell(each) }}
            </td>
          </tr>
        </tbody>
      </table>
      <p>
        Krippendorff's alpha for all coders: <strong>{{ coefficientText(found.agreement.alpha) }}</strong>
      </p>
      <div class="row">
        <select v-if="pairs.length > 1" v-model="pairAt" aria-label="Pair in the confusion matrices">
          <option v-for="(each, at) in pairs" :key="at" :value="at">{{ each.coders.join(' and ') }}</option>
        </select>
        <span class="muted"
          >Confusion matrices: {{ pair.coders[0] }} is in the rows, and {{ pair.coders[1] }} in the columns.</span
        >
      </div>
      <div class="matrices">
        <div><ConfusionTable title="Events" :confusion="pair.events" /></div>
        <div><ConfusionTable title="Seconds" :confusion="pair.seconds" /></div>
      </div>
    </template>
    <AdvancedSettings :open="hasOwnStep">
      <label class="row">Time step (s) <input v-model="form.stepS" type="number" min="0" step="any" /></label>
      <p class="muted">Kappa and alpha compare the coders once in every time step.</p>
    </AdvancedSettings>
    <p v-if="outcome" role="status">{{ outcome }}</p>
    <template #actions>
      <button type="button" :disabled="!pair" @click="exportTable">Export as CSV…</button>
      <button v-if="found?.disagreementCount" type="button" class="primary" :disabled="lab.isReadOnly" @click="settle">
        Resolve {{ counted(found.disagreementCount, 'disagreement') }}
      </button>
      <button
        v-else-if="found?.agreedCount"
        type="button"
        class="primary"
        :disabled="lab.isReadOnly"
        @click="takeAgreed"
      >
        Add {{ counted(found.agreedCount, 'agreed event') }} to the consensus
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
input[type='number'] {
  width: 100px;
}
.coders,
.matrices {
  flex: none;
  flex-wrap: wrap;
  gap: 4px 16px;
}
.matrices {
  display: flex;
}
.matrices > div {
  flex: 1 1 auto;
  overflow-x: auto;
}
</style>
