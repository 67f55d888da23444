<script setup lang="ts">
import { ref } from 'vue'
import { plainWords } from '../../../core/words/terms'
import { call } from '../../ui/api'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useQuery } from '../../ui/use-query'
import { useAgent } from '../agent-store'
import type { EditForm } from '../editor/edit-forms'
import { useEditor } from '../editor/editor-store'
import { useMemories } from '../memories-store'
import ProblemNote from '../ProblemNote.vue'
import { useRefusal } from '../use-refusal'
import StatePicker from './StatePicker.vue'
import TermPicker from './TermPicker.vue'

const props = defineProps<{ form: EditForm }>()
const [editor, memories, agent] = [useEditor(), useMemories(), useAgent()]
const lists = useQuery(
  [],
  () => call('memories.pickLists', { memoryId: memories.id!, state: props.form.state }),
  null,
).data
const values = ref(props.form.fields.map(({ value }) => value))
const { refusal, attempt } = useRefusal()

const submit = (): Promise<void> =>
  attempt(async () => {
    await editor.apply(props.form.toEdit(values.value))
    editor.form = null
  })
</script>

<template>
  <ModalDialog :title="form.title" :width-px="560" @close="editor.form = null" @submit="submit">
    <p class="muted">{{ form.hint }}</p>
    <template v-for="(field, index) in form.fields" :key="field.label">
      <StatePicker
        v-if="field.kind === 'state'"
        v-model="values[index]"
        :label="field.label"
        :suggested="field.suggested"
      />
      <TermPicker
        v-else-if="field.kind === 'picks'"
        v-model="values[index]"
        :label="field.label"
        :options="lists?.[field.list] ?? []"
        :is-open="lists?.open.includes(field.list) ?? false"
        :takes-conditions="field.list === 'facts' && lists?.takesConditions"
        :scene="field.list === 'facts' ? agent.status?.observation?.facts : undefined"
      />
      <label v-else class="field">
        {{ field.label }}
        <select v-if="field.kind === 'choice'" v-model="values[index]">
          <option v-for="{ value, title } in field.options" :key="value" :value="value">{{ title }}</option>
        </select>
        <input
          v-else-if="field.kind === 'share'"
          v-model="values[index]"
          type="number"
          min="0"
          max="1"
          step="any"
          required
        />
        <template v-else-if="field.kind === 'pick' && lists?.open.includes('actions')">
          <input
            v-model="values[index]"
            list="seen-actions"
            placeholder="Choose a known action, or type a new one"
            required
          />
          <datalist id="seen-actions">
            <option v-for="action in lists[field.list]" :key="action" :value="action" />
          </datalist>
        </template>
        <select v-else-if="field.kind === 'pick'" v-model="values[index]" required>
          <option
            v-for="action in new Set([...(lists?.[field.list] ?? []), field.value].filter(Boolean))"
            :key="action"
            :value="action"
          >
            {{ plainWords(action) }}
          </option>
        </select>
      </label>
    </template>
    <ProblemNote :problem="refusal" />
    <template #actions><button class="primary">Apply</button></template>
  </ModalDialog>
</template>
