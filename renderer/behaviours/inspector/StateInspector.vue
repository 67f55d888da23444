<script setup lang="ts">
import { ArrowDown, ArrowUp, ChevronUp, Plus, Trash2 } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import type { BehaviourEdit, TypedCondition } from '../../../core/behaviours/edit-request'
import type { StoredBehaviour } from '../../../core/behaviours/stored-behaviour'
import ProblemNote from '../../memory/ProblemNote.vue'
import { useRefusal } from '../../memory/use-refusal'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import { useBehaviours } from '../store'
import ConditionRow from './ConditionRow.vue'
import LawFields from './LawFields.vue'
import TypedNumber from './TypedNumber.vue'

/** Edits the state at the place `state`. Give it a key, so that what is half typed never passes to another state. */
const props = defineProps<{ stored: StoredBehaviour; state: number }>()
const [behaviours, lab] = [useBehaviours(), useLab()]
const { refusal, attempt } = useRefusal()
const behaviour = computed(() => props.stored.behaviour)
const shown = computed(() => behaviour.value.states[props.state])
const lastPlace = computed(() => behaviour.value.states.length - 1)
/** The kind of condition that is being added. */
const adding = ref<'when' | 'until' | null>(null)
watch(
  () => props.stored.versionId,
  () => (refusal.value = null),
)

async function apply(edit: BehaviourEdit): Promise<boolean> {
  await attempt(() => behaviours.edit(props.stored.id, edit))
  return refusal.value === null
}

async function move(to: number): Promise<void> {
  if (await apply({ kind: 'move-state', state: props.state, to })) behaviours.selected = to
}

async function remove(): Promise<void> {
  if (await apply({ kind: 'remove-state', state: props.state })) behaviours.selected = null
}

const name = ref(shown.value.name)
watch(
  () => shown.value.name,
  (stored) => (name.value = stored),
)

async function rename(): Promise<void> {
  if (!(await apply({ kind: 'name', state: props.state, name: name.value }))) name.value = shown.value.name
}

async function follow({ target }: Event): Promise<void> {
  const list = target as HTMLSelectElement
  const after = list.value === '' ? null : Number(list.value)
  if (!(await apply({ kind: 'after', state: props.state, after }))) list.value = String(shown.value.after ?? '')
}

async function add(condition: TypedCondition | null): Promise<boolean> {
  const { state } = props
  const edit: BehaviourEdit =
    adding.value === 'until'
      ? { kind: 'until', state, condition }
      : { kind: 'condition', state, at: shown.value.when.length, condition }
  const isDone = await apply(edit)
  if (isDone) adding.value = null
  return isDone
}
</script>

<template>
  <fieldset class="state" :disabled="lab.isReadOnly">
    <PanelSection :title="`State ${state + 1}`">
      <template #actions>
        <IconButton
          :icon="ArrowUp"
          label="Check this state earlier"
          :disabled="state === 0 || state === lastPlace"
          @click="move(state - 1)"
        />
        <IconButton
          :icon="ArrowDown"
          label="Check this state later"
          :disabled="state >= lastPlace - 1"
          @click="move(state + 1)"
        />
        <IconButton :icon="Trash2" label="Remove the state" @click="remove" />
      </template>
      <input v-model="name" aria-label="State name" @change="rename" />
    </PanelSection>
    <ProblemNote class="problem" :problem="refusal" />
    <PanelSection title="Use this state if">
      <template v-if="state < lastPlace" #actions>
        <IconButton :icon="Plus" label="Add a condition" @click="adding = 'when'" />
      </template>
      <p v-if="state === lastPlace" class="muted">no earlier state applies.</p>
      <template v-else>
        <ConditionRow
          v-for="(each, at) in shown.when"
          :key="at"
          :aria-label="`Condition ${at + 1}`"
          :behaviour="behaviour"
          :condition="each"
          :save="(condition) => apply({ kind: 'condition', state, at, condition })"
        >
          <IconButton
            v-if="shown.when.length > 1"
            :icon="ChevronUp"
            label="Move the condition up"
            :disabled="at === 0"
            @click="apply({ kind: 'move-condition', state, at, to: at - 1 })"
          />
        </ConditionRow>
        <ConditionRow v-if="adding === 'when'" aria-label="New condition" :behaviour="behaviour" :save="add" />
        <label class="row">
          After
          <select class="grow" :value="shown.after ?? ''" @change="follow">
            <option value="">any state</option>
            <template v-for="(each, place) in behaviour.states" :key="place">
              <option v-if="place !== state" :value="place">{{ place + 1 }}. {{ each.name }}</option>
            </template>
          </select>
        </label>
      </template>
    </PanelSection>
    <PanelSection title="Outputs"><LawFields :behaviour="behaviour" :state="state" :apply="apply" /></PanelSection>
    <PanelSection title="Once started, keep going">
      <div class="row">
        For
        <TypedNumber
          aria-label="Duration"
          placeholder="none"
          :value="shown.lastsS"
          :save="(lastsS) => apply({ kind: 'lasts', state, lastsS })"
          :clear="() => apply({ kind: 'lasts', state, lastsS: null })"
        />
        <span class="grow muted">s</span>
        <span v-if="shown.until || adding === 'until'">then until</span>
        <button v-else type="button" @click="adding = 'until'">Until…</button>
      </div>
      <ConditionRow
        v-if="shown.until"
        aria-label="Until"
        :behaviour="behaviour"
        :condition="shown.until"
        :save="(condition) => apply({ kind: 'until', state, condition })"
      />
      <ConditionRow v-else-if="adding === 'until'" aria-label="Until" :behaviour="behaviour" :save="add" />
    </PanelSection>
  </fieldset>
</template>

<style scoped>
.state :deep(.panel-section) {
  gap: 4px;
  padding-block: 3px 8px;
}
.state :deep(.fields .icon-button) {
  width: 18px;
}
.problem {
  position: sticky;
  z-index: 1;
  top: 0;
  border-radius: 0;
}
</style>
