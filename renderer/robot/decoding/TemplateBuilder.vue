<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed, nextTick, useTemplateRef } from 'vue'
import { parseTemplate, suggestTemplate } from '../../../core/wire/lines/forms/line-template'
import { type PreviewedLine, variedLines } from '../../../core/wire/lines/preview'
import IconButton from '../../ui/IconButton.vue'

const LINES_PER_KIND = 2
const MAX_LINES = 40

const props = defineProps<{ lines: PreviewedLine[] }>()
const templates = defineModel<string[]>({ required: true })
const list = useTemplateRef('list')

const shown = computed(() => variedLines(props.lines, LINES_PER_KIND).slice(0, MAX_LINES))
const faults = computed(() =>
  templates.value.map((text) => {
    const parsed = parseTemplate(text)
    return typeof parsed === 'string' ? parsed : ''
  }),
)

async function add(text: string): Promise<void> {
  if (!templates.value.includes(text)) templates.value = [...templates.value, text]
  await nextTick()
  list.value?.querySelectorAll('input')[templates.value.indexOf(text)]?.focus()
}

function rewrite(index: number, event: Event): void {
  templates.value = templates.value.with(index, (event.target as HTMLInputElement).value)
}
</script>

<template>
  <div ref="list" class="column">
    <div v-if="shown.length > 0" class="preview">
      <table aria-label="Values read from each line">
        <thead>
          <tr>
            <th>Line received</th>
            <th colspan="2">Values read</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ text, values }, index) in shown" :key="index">
            <td class="line" :title="text">{{ text }}</td>
            <td class="gives">
              <span v-if="values.length === 0" class="muted">None (shown in the console)</span>
              <span v-for="{ name, unit, value } in values" :key="name" class="value">
                <span class="muted">{{ name }}</span> {{ value === null ? 'missing' : `${value} ${unit}` }}
              </span>
            </td>
            <td class="action">
              <button
                type="button"
                class="quiet"
                :aria-label="`Make a template from ${text}`"
                @click="add(suggestTemplate(text))"
              >
                Make a template
              </button>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-else class="muted">When the board prints lines, the values read from each one appear here.</p>
    <template v-for="(text, index) in templates" :key="index">
      <div class="row">
        <input
          class="template"
          :value="text"
          :aria-label="`Template ${index + 1}`"
          :aria-invalid="faults[index] !== ''"
          placeholder="S,{left},{right}"
          spellcheck="false"
          maxlength="1000"
          @input="rewrite(index, $event)"
        />
        <IconButton
          :icon="X"
          :label="`Remove template ${index + 1}`"
          @click="templates = templates.toSpliced(index, 1)"
        />
      </div>
      <p v-if="text && faults[index]" class="callout warning" role="alert">{{ faults[index] }}</p>
    </template>
    <div class="row">
      <button type="button" @click="add('')"><Plus aria-hidden="true" /> Add template</button>
      <span class="muted"
        >A template reads lines in a format of your own. {name} reads a number, {name:text} a word and {name:hex} a
        hexadecimal number. {} skips a value.</span
      >
    </div>
  </div>
</template>

<style scoped>
.preview {
  max-height: 170px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
table {
  width: 100%;
}
th,
td {
  padding: 1px 8px;
  text-align: left;
}
.line {
  width: 35%;
  max-width: 0;
  overflow: hidden;
  font-family: var(--mono);
  text-overflow: ellipsis;
  white-space: pre;
}
.gives {
  white-space: normal;
}
.value {
  display: inline-block;
  margin-right: 12px;
}
.action {
  width: 0;
  padding-right: 0;
  white-space: nowrap;
}
.action button {
  color: var(--accent);
}
.template {
  flex: 1;
  font-family: var(--mono);
}
</style>
