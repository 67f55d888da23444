<script setup lang="ts">
import { ref } from 'vue'
import type { StoredBehaviour } from '../../../core/behaviours/stored-behaviour'
import ProblemNote from '../../memory/ProblemNote.vue'
import { useRefusal } from '../../memory/use-refusal'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useBehaviours } from '../store'
import { completed, draftOf } from './condition-draft'
import ConditionFields from './ConditionFields.vue'

const props = defineProps<{ stored: StoredBehaviour }>()
const emit = defineEmits<{ close: [] }>()
const behaviours = useBehaviours()
const { refusal, attempt } = useRefusal()
const [name, draft] = [ref(''), ref(draftOf())]
const state = ref(Math.min(behaviours.selected ?? 0, props.stored.behaviour.states.length - 1))

const add = (): Promise<void> =>
  attempt(async () => {
    const condition = completed(draft.value)!
    await behaviours.edit(props.stored.id, { kind: 'add-state', state: state.value, name: name.value, condition })
    behaviours.selected = state.value
    emit('close')
  })
</script>

<template>
  <ModalDialog title="Add a state" @close="emit('close')" @submit="add">
    <label class="field">Name <input v-model="name" required /></label>
    <div class="field">Use this state if <ConditionFields v-model="draft" :behaviour="stored.behaviour" /></div>
    <label class="field">
      Check it before
      <select v-model="state">
        <option v-for="(each, place) in stored.behaviour.states" :key="place" :value="place">
          {{ place + 1 }}. {{ each.name }}
        </option>
      </select>
    </label>
    <p class="muted">After you add the state, you can set what the robot does in it.</p>
    <ProblemNote :problem="refusal" />
    <template #actions><button type="submit" class="primary">Add</button></template>
  </ModalDialog>
</template>
