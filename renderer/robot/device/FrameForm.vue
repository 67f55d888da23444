<script setup lang="ts">
import type { Frame } from '../../../core/wire/description/device'
import type { FrameField } from '../../../core/wire/description/fields'
import ChecksumForm from './ChecksumForm.vue'
import FieldTable from './FieldTable.vue'
import PayloadFields from './PayloadFields.vue'
import TypedInput from './TypedInput.vue'

/** A frame's parts in the order in which they are sent. Where it is polled, each request may have fields of its own. */
defineProps<{ isPolled: boolean }>()
const frame = defineModel<Frame>({ required: true })

const change = (part: Partial<Frame>): void => void (frame.value = { ...frame.value, ...part })
const chosenIn = <Value,>(event: Event): Value => (event.target as HTMLSelectElement).value as Value
const kindTitle = (id: number): string =>
  frame.value.tagged ? `Fields after the id ${id}` : `Fields of frame kind 0x${id.toString(16).toUpperCase()}`

function changeKind(index: number, fields: FrameField[]): void {
  change({ kinds: frame.value.kinds.with(index, { ...frame.value.kinds[index], fields }) })
}

function changeLength(event: Event): void {
  const { header } = frame.value
  const hasLength = chosenIn(event) === 'field'
  change({
    header: hasLength ? [...header, { type: 'u8', role: 'length' }] : header.filter(({ role }) => role !== 'length'),
  })
}
</script>

<template>
  <div class="cells">
    <label class="field">
      Framing
      <select :value="frame.encoding" @change="change({ encoding: chosenIn($event) })">
        <option value="plain">Sync bytes</option>
        <option value="cobs">COBS</option>
        <option value="slip">SLIP</option>
      </select>
    </label>
    <label class="field">
      Sync bytes
      <TypedInput
        :model-value="frame.sync"
        class="mono"
        :placeholder="frame.encoding === 'plain' ? 'such as AA 55' : 'none'"
        @update:model-value="change({ sync: $event })"
      />
    </label>
    <label class="field">
      Frame length
      <select :value="frame.header.some(({ role }) => role === 'length') ? 'field' : 'fixed'" @change="changeLength">
        <option value="fixed">Fixed</option>
        <option value="field">Sent in the header</option>
      </select>
    </label>
    <label class="field">
      Byte order
      <select :value="frame.byteOrder" @change="change({ byteOrder: chosenIn($event) })">
        <option value="little">Low byte first</option>
        <option value="big">High byte first</option>
      </select>
    </label>
  </div>
  <template v-if="frame.header.length > 0">
    <h3>Header</h3>
    <FieldTable
      :model-value="frame.header"
      label="Header"
      place="header"
      :first-color="0"
      @update:model-value="change({ header: $event })"
    />
  </template>
  <template v-for="({ id, fields }, index) in frame.kinds" :key="id">
    <h3>{{ kindTitle(id) }}</h3>
    <PayloadFields
      :model-value="fields"
      :label="kindTitle(id)"
      :frame="frame"
      @update:model-value="changeKind(index, $event)"
    />
  </template>
  <template v-if="frame.fields.length > 0 || (frame.kinds.length === 0 && !isPolled)">
    <div class="row">
      <h3 class="grow">Fields</h3>
      <button
        v-if="frame.header.length === 0"
        type="button"
        class="quiet muted"
        title="Describe bytes between the sync bytes and the fields, such as a length"
        @click="change({ header: [{ type: 'u8' }] })"
      >
        Add a header
      </button>
    </div>
    <PayloadFields
      :model-value="frame.fields"
      label="Fields"
      :frame="frame"
      @update:model-value="change({ fields: $event })"
    />
  </template>
  <p v-if="frame.sweep" class="muted">
    Each revolution of the sensor gives one row of {{ frame.sweep.sectors }} sectors. To change that, edit “sweep” in
    the YAML.
  </p>
  <ChecksumForm :model-value="frame.checksum" @update:model-value="change({ checksum: $event })">
    <label class="field">
      End bytes
      <TypedInput
        :model-value="frame.end"
        class="mono"
        placeholder="none"
        @update:model-value="change({ end: $event })"
      />
    </label>
  </ChecksumForm>
</template>
