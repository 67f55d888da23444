<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import { problemText } from '../../../core/errors'
import { counted } from '../../../core/wording'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import ModalDialog from '../../ui/ModalDialog.vue'
import CheckGroup from '../CheckGroup.vue'
import { useConcepts } from '../store'
import { useClassSets } from '../use-class-sets'

/** Changes the set called `name`, or makes one where there is none. */
const props = defineProps<{ name?: string }>()
const emit = defineEmits<{ close: [] }>()
const lab = useLab()
const concepts = useConcepts()
const { setOf } = useClassSets()
const setName = ref(props.name ?? '')
const chosen = shallowRef(lab.classSets.find(({ name }) => name === props.name)?.classes.map(({ name }) => name) ?? [])
const refusal = ref('')
const options = computed(() =>
  lab.labelNames.map(({ name, positives }) => {
    const other = setOf(name)?.name
    return { value: name, detail: other && other !== props.name ? `now in ${other}` : counted(positives, 'label') }
  }),
)

async function save(names: string[]): Promise<void> {
  const name = names.length > 0 ? setName.value.trim().normalize() : props.name!
  if (!props.name && lab.classSets.some((set) => set.name === name)) {
    refusal.value = `There is a class set "${name}" already. Choose another name.`
    return
  }
  try {
    await call('labels.setClasses', { name, names, formerName: props.name })
    concepts.selectedName = names.length > 0 ? name : null
    emit('close')
  } catch (error) {
    refusal.value = problemText(error)
  }
}
</script>

<template>
  <ModalDialog
    :title="name ? `Change the class set ${name}` : 'Make a class set'"
    @close="emit('close')"
    @submit="save(chosen)"
  >
    <p class="muted">
      A class set is a group of label names that never apply at the same time, such as walk, trot and gallop. Tick two
      or more. One concept learns to tell them apart, from their positive labels.
    </p>
    <label class="field">Name of the set <input v-model="setName" required placeholder="Such as gait" /></label>
    <CheckGroup
      label="Classes"
      :options="options"
      :chosen="chosen"
      :columns="1"
      may-be-empty
      @change="chosen = $event"
    />
    <p v-if="refusal" class="callout danger" role="alert">{{ refusal }}</p>
    <template #actions>
      <button
        v-if="name"
        type="button"
        title="The labels stay, and the set's concept goes to the trash"
        @click="save([])"
      >
        Ungroup the classes
      </button>
      <button type="submit" class="primary" :disabled="chosen.length < 2">{{ name ? 'Save' : 'Make the set' }}</button>
    </template>
  </ModalDialog>
</template>
