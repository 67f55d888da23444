<script setup lang="ts">
import { computed } from 'vue'
import { previewFrames } from '../../../core/wire/describing/preview-frames'
import { previewRows, printsLines } from '../../../core/wire/describing/preview-rows'
import type { Decoding } from '../../../core/wire/codec'
import type { Device } from '../../../core/wire/description/device'
import { lastLinesOf, type Traffic } from '../../../core/wire/traffic'
import { counted } from '../../../core/wording'
import { formatNumber } from '../../ui/format'
import FrameBytes from './FrameBytes.vue'

/** What a description makes of some bytes. Without one that can be used, only the bytes are shown. */
const props = defineProps<{ device: Device | null | undefined; traffic: Traffic; known: Decoding | undefined }>()

const framed = computed(() => props.device?.frame && previewFrames(props.device, props.traffic))
const rows = computed(() =>
  framed.value || printsLines(props.device) ? undefined : previewRows(props.device!, props.traffic, props.known),
)
const reasons = computed(() => framed.value?.reasons ?? (rows.value?.reason ? [rows.value.reason] : []))
const lines = computed(() => lastLinesOf(props.traffic, framed.value?.frames.length || rows.value?.rowCount ? 4 : 16))
</script>

<template>
  <p v-if="framed" class="row">
    <span class="badge" :class="framed.goodCount > 0 ? 'good' : 'danger'">{{
      counted(framed.goodCount, 'valid frame')
    }}</span>
    <span v-if="framed.rejectedCount > 0" class="badge warning">{{ framed.rejectedCount }} rejected</span>
  </p>
  <p v-for="reason in reasons" :key="reason" class="callout warning">{{ reason }}</p>
  <FrameBytes v-for="frame in framed?.frames" :key="frame.title" :frame="frame" />
  <dl v-if="rows?.rowCount" class="facts">
    <template v-for="{ name, value, unit } in rows.channels" :key="name">
      <dt>{{ name }}</dt>
      <dd>
        {{ formatNumber(value, 8) }} <span class="muted">{{ unit }}</span>
      </dd>
    </template>
  </dl>
  <ul class="mono muted" aria-label="Raw bytes">
    <li v-for="({ direction, text }, index) in lines" :key="index" class="ellipsis" :class="direction">
      {{ direction === 'sent' ? `→ ${text}` : text }}
    </li>
  </ul>
</template>

<style scoped>
p,
ul {
  flex: none;
  overflow-wrap: anywhere;
}
.good {
  background: var(--accent-soft);
  color: var(--accent);
}
dd {
  text-align: right;
}
.sent {
  color: var(--accent);
}
</style>
