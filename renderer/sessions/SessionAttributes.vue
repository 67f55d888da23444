<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { Attribute, Session } from '../../core/sessions/session'
import { call } from '../ui/api'
import IconButton from '../ui/IconButton.vue'
import { useLab } from '../ui/lab-store'
import SavedText from '../ui/SavedText.vue'

const props = defineProps<{ session: Session }>()
const lab = useLab()
const newName = ref('')
const newValue = ref('')
const known = computed(() =>
  Map.groupBy(
    lab.sessions.flatMap(({ attributes }) => attributes),
    ([name]) => name,
  ),
)
const knownValues = computed(() => new Set(known.value.get(newName.value)?.map(([, value]) => value)))

const save = (attributes: Attribute[]): Promise<void> => call('sessions.update', { id: props.session.id, attributes })
const set = (name: string, value: string): Promise<void> => save([...props.session.attributes, [name, value]])

async function add(): Promise<void> {
  await set(newName.value, newValue.value)
  newName.value = newValue.value = ''
}
</script>

<template>
  <form class="attributes" aria-label="Attributes" @submit.prevent="add">
    <template v-for="[name, value] in session.attributes" :key="name">
      <span class="muted ellipsis" :title="name">{{ name }}</span>
      <SavedText
        :value="value"
        :save="(text) => set(name, text)"
        :aria-label="name"
        @keydown.enter.prevent="$event.target.blur()"
      />
      <IconButton
        :icon="X"
        :label="`Remove ${name}`"
        @click="save(session.attributes.filter(([other]) => other !== name))"
      />
    </template>
    <input
      v-model="newName"
      required
      list="attribute-names"
      aria-label="New attribute"
      placeholder="Attribute"
      title="Such as room or robot"
    />
    <input
      v-model="newValue"
      required
      list="attribute-values"
      aria-label="Value of the new attribute"
      placeholder="Value"
    />
    <IconButton :icon="Plus" label="Add attribute" type="submit" />
    <datalist id="attribute-names"><option v-for="name in known.keys()" :key="name" :value="name" /></datalist>
    <datalist id="attribute-values"><option v-for="value in knownValues" :key="value" :value="value" /></datalist>
  </form>
</template>

<style scoped>
.attributes {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
  align-items: center;
  gap: 4px;
}
</style>
