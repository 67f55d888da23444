<script setup lang="ts">
import { checkerOf, type Checksum, CHECKSUM_NAMES } from '../../../core/wire/description/checksums'
import TypedInput from './TypedInput.vue'

const PARAMETERS = { polynomial: 'Polynomial', start: 'Initial value', finalXor: 'Final XOR' } as const

/** The slot ends the first row. */
const checksum = defineModel<Checksum | undefined>({ required: true })
const change = (part: Partial<Checksum>): void => void (checksum.value = { ...checksum.value!, ...part })
const valueIn = (event: Event): string | undefined => (event.target as HTMLSelectElement).value || undefined
const inHex = (value?: number): number | undefined =>
  (Number.isInteger(value) ? `0x${value!.toString(16).toUpperCase()}` : value) as number | undefined

function choose(event: Event): void {
  const type = valueIn(event) as Checksum['type'] | undefined
  const { from = 0, byteOrder } = checksum.value ?? {}
  checksum.value = type && { type, from, byteOrder, ...(type === 'crc' && { bits: 8 }) }
}
</script>

<template>
  <div class="cells">
    <label class="field">
      Checksum
      <select :value="checksum?.type ?? ''" @change="choose">
        <option value="">None</option>
        <option v-for="name in CHECKSUM_NAMES" :key="name">{{ name }}</option>
        <option value="crc">Custom CRC</option>
      </select>
    </label>
    <label v-if="checksum" class="field" title="The first byte of the frame that the checksum covers, counting from 0">
      First byte covered
      <TypedInput
        :model-value="checksum.from"
        is-number
        placeholder="0"
        @update:model-value="change({ from: $event })"
      />
    </label>
    <label
      v-if="checksum && checkerOf({ type: checksum.type, bits: checksum.bits, from: 0 }).byteCount > 1"
      class="field"
    >
      Checksum byte order
      <select
        :value="checksum.byteOrder ?? ''"
        @change="change({ byteOrder: valueIn($event) as Checksum['byteOrder'] })"
      >
        <option value="">Same as the fields</option>
        <option value="little">Low byte first</option>
        <option value="big">High byte first</option>
      </select>
    </label>
    <slot />
  </div>
  <div v-if="checksum?.type === 'crc'" class="cells">
    <label class="field">
      Bits
      <select :value="checksum.bits" @change="change({ bits: Number(valueIn($event)) })">
        <option v-for="bits in [8, 16, 24, 32]" :key="bits">{{ bits }}</option>
      </select>
    </label>
    <label v-for="(title, key) in PARAMETERS" :key="key" class="field">
      {{ title }}
      <TypedInput
        :model-value="inHex(checksum[key])"
        is-number
        :placeholder="key === 'polynomial' ? 'such as 0x31' : '0'"
        @update:model-value="change({ [key]: $event })"
      />
    </label>
    <label class="row">
      <input type="checkbox" :checked="checksum.reflected" @change="change({ reflected: !checksum.reflected })" />
      Reflected
    </label>
  </div>
</template>
