<script setup lang="ts">
import { ArrowUp, Plus, X } from '@lucide/vue'
import { nextTick, useTemplateRef } from 'vue'
import { furtherKeys } from '../../../core/wire/describing/draft'
import { FIELD_ROLES, FIELD_TYPES, type FrameField } from '../../../core/wire/description/fields'
import { paletteColor } from '../../ui/colors'
import IconButton from '../../ui/IconButton.vue'
import TypedInput from './TypedInput.vue'

/** The numbers in a reply of `text` have no types. The slot goes beside Add field. */
const props = defineProps<{ label: string; place: 'header' | 'payload' | 'text'; firstColor: number }>()
const fields = defineModel<FrameField[]>({ required: true })
const table = useTemplateRef('table')

const offeredRoles = (): string[] =>
  FIELD_ROLES.filter((role) => props.place === 'header' || (role !== 'length' && role !== 'kind'))
const chosenIn = <Value,>(event: Event): Value => ((event.target as HTMLSelectElement).value || undefined) as Value
const titleOf = (column: string, index: number): string => `${column} of field ${index + 1}`

function change(index: number, part: Partial<FrameField>): void {
  fields.value = fields.value.with(index, { ...fields.value[index], ...part })
}

function moveUp(index: number): void {
  fields.value = fields.value.toSpliced(index - 1, 2, fields.value[index], fields.value[index - 1])
}

async function add(): Promise<void> {
  const type = props.place === 'header' ? 'u8' : (fields.value.at(-1)?.type ?? 'i16')
  fields.value = [...fields.value, props.place === 'text' ? {} : { type }]
  await nextTick()
  table.value?.querySelector<HTMLElement>('tbody:last-child input')?.focus()
}
</script>

<template>
  <table v-if="fields.length > 0" ref="table" :aria-label="label">
    <thead>
      <tr>
        <td class="color" />
        <th>Name</th>
        <th v-if="place !== 'text'" class="type">Type</th>
        <th class="count">Count</th>
        <th class="scale">Scale</th>
        <th class="unit">Unit</th>
        <th class="role">Role</th>
        <td class="actions" />
      </tr>
    </thead>
    <tbody v-for="(field, index) in fields" :key="index">
      <tr>
        <td>
          <div
            v-if="place !== 'text' && (field.name ?? field.bits ?? field.fields)"
            class="swatch"
            :style="{ background: paletteColor(firstColor + index) }"
          />
        </td>
        <td>
          <TypedInput
            :model-value="field.name"
            :aria-label="titleOf('Name', index)"
            :placeholder="field.fields ? 'a group' : field.bits ? 'bits' : field.role ? 'no channel' : 'skipped'"
            @update:model-value="change(index, { name: $event })"
          />
        </td>
        <td v-if="place !== 'text'">
          <select
            v-if="!field.fields"
            :value="field.type"
            :aria-label="titleOf('Type', index)"
            @change="change(index, { type: chosenIn($event) })"
          >
            <option v-for="type in FIELD_TYPES" :key="type">{{ type }}</option>
          </select>
        </td>
        <td v-for="key in ['count', 'scale'] as const" :key="key">
          <TypedInput
            v-if="key === 'count' || !field.fields"
            :model-value="field[key]"
            is-number
            placeholder="1"
            :title="
              key === 'scale'
                ? 'The value is multiplied by this, such as 0.01 or 16/32768'
                : 'The number of values. More than 1 makes the field an array.'
            "
            :aria-label="titleOf(key === 'count' ? 'Count' : 'Scale', index)"
            @update:model-value="change(index, { [key]: $event })"
          />
        </td>
        <td>
          <TypedInput
            v-if="!field.fields"
            :model-value="field.unit"
            :aria-label="titleOf('Unit', index)"
            @update:model-value="change(index, { unit: $event })"
          />
        </td>
        <td>
          <select
            v-if="!field.fields"
            :value="field.role ?? ''"
            :aria-label="titleOf('Role', index)"
            @change="change(index, { role: chosenIn($event) })"
          >
            <option value="">automatic</option>
            <option v-for="role in offeredRoles()" :key="role">{{ role }}</option>
          </select>
        </td>
        <td class="actions">
          <IconButton
            :icon="ArrowUp"
            :label="`Move field ${index + 1} up`"
            :disabled="index === 0"
            @click="moveUp(index)"
          />
          <IconButton :icon="X" :label="`Remove field ${index + 1}`" @click="fields = fields.toSpliced(index, 1)" />
        </td>
      </tr>
      <tr v-if="field.role === 'length' || furtherKeys(field).length > 0" class="muted">
        <td />
        <td :colspan="place === 'text' ? 6 : 7">
          <label v-if="field.role === 'length'" class="row">
            The length counts the payload (the fields) plus
            <span class="count">
              <TypedInput
                :model-value="field.extra"
                is-number
                placeholder="0"
                @update:model-value="change(index, { extra: $event })"
              />
            </span>
            more bytes.
          </label>
          <span v-if="furtherKeys(field).length > 0"
            >Press YAML to see this field’s other settings: {{ furtherKeys(field).join(', ') }}.</span
          >
        </td>
      </tr>
    </tbody>
  </table>
  <div class="row">
    <button type="button" @click="add">
      <Plus aria-hidden="true" />{{ place === 'header' ? 'Add header field' : 'Add field' }}
    </button>
    <slot />
  </div>
</template>

<style scoped>
table {
  table-layout: fixed;
}
th,
td {
  padding: 1px 4px 1px 0;
  border: 0;
}
select {
  width: 100%;
}
.color {
  width: 15px;
}
.type {
  width: 64px;
}
.count,
.unit {
  width: 54px;
}
.scale,
.role {
  width: 104px;
}
.actions {
  width: calc(2 * var(--control-height));
  padding: 0;
  font-size: 0;
  white-space: nowrap;
}
</style>
