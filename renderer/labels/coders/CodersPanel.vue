<script setup lang="ts">
import { computed, ref } from 'vue'
import { CONSENSUS } from '../../../core/labels/coders'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import AgreementDialog from './AgreementDialog.vue'
import { useCoders } from './store'

const props = defineProps<{ sessionId: string }>()
const [lab, coders] = [useLab(), useCoders()]
const isAgreementOpen = ref(false)
const isCoded = computed(() => lab.codings.coded.get(props.sessionId)?.has(lab.atWork?.name ?? '') ?? false)
const chosen = computed({
  get: () => lab.codings.chosen,
  set: (coder) => void call('coders.choose', { coder }),
})
/** One who was chosen stays in the list after their last label has gone. */
const choices = computed(
  () => new Set([...lab.coders.filter((each) => each !== CONSENSUS), ...(chosen.value ? [chosen.value] : [])]),
)

function mark({ target }: Event): Promise<void> {
  return call('coders.markCoded', { sessionId: props.sessionId, isCoded: (target as HTMLInputElement).checked })
}
</script>

<template>
  <PanelSection title="Coders">
    <label class="row" title="Agreement and statistics then include this session, even if you saw no event in it">
      <input :key="sessionId" type="checkbox" :checked="isCoded" :disabled="lab.isReadOnly" @change="mark" />
      <span class="ellipsis">Fully coded by {{ lab.atWork?.name }}</span>
    </label>
    <p v-if="lab.isBlind" class="muted">You code blind, and see only your own labels.</p>
    <template v-else-if="lab.coders.length > 1 || chosen">
      <label class="row"><input v-model="coders.hasOwnLanes" type="checkbox" />A lane for each coder</label>
      <label class="field">
        Labels to use where there is no consensus
        <select v-model="chosen" :disabled="lab.isReadOnly">
          <option :value="null">Everyone, each event once</option>
          <option v-for="each in choices" :key="each" :value="each">{{ each }}, where they coded</option>
        </select>
      </label>
      <button :disabled="lab.labelNames.length === 0" @click="() => (isAgreementOpen = true)">
        Measure agreement…
      </button>
      <Teleport to="body"><AgreementDialog v-if="isAgreementOpen" @close="() => (isAgreementOpen = false)" /></Teleport>
    </template>
    <p v-else class="muted">To add a second coder, change the name at the bottom of the window.</p>
  </PanelSection>
</template>
