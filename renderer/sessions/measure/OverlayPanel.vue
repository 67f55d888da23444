<script setup lang="ts">
import { computed } from 'vue'
import type { Session } from '../../../core/sessions/session'
import { useOverlays } from '../../robot/driving/overlay-store'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import { useOpenSession } from '../store'

const props = defineProps<{ session: Session }>()
const lab = useLab()
const open = useOpenSession()
const overlays = useOverlays()
const others = computed(() => lab.sessions.filter(({ id }) => id !== props.session.id))
const otherId = computed({ get: () => open.overlay?.sessionId ?? '', set: (id) => lay(id, 0) })
/** Half-typed text, such as a lone minus, leaves the offset as it was. */
const offsetS = computed<number | string>({
  get: () => open.overlay?.offsetS ?? 0,
  set: (typed) => typeof typed === 'number' && lay(otherId.value, typed),
})
const sharesChannel = computed(() => {
  const own = new Set(props.session.channels.map(({ name }) => name))
  const other = others.value.find(({ id }) => id === otherId.value)
  return other?.channels.some(({ name, kind, role }) => own.has(name) && kind === 'number' && role !== 'clock')
})

function lay(sessionId: string, offsetS: number): void {
  if (sessionId) overlays.bySession.set(props.session.id, { sessionId, offsetS })
  else overlays.bySession.delete(props.session.id)
  open.isOverlayShown = true
}
</script>

<template>
  <PanelSection v-if="others.length > 0" title="Compare">
    <select v-model="otherId" aria-label="Session to overlay">
      <option value="">{{ open.overlay ? 'None' : 'Overlay another session…' }}</option>
      <option v-for="{ id, name } in others" :key="id" :value="id">{{ name }}</option>
    </select>
    <template v-if="open.overlay">
      <div class="row">
        <label class="row grow offset"
          >Offset (s) <input v-model.lazy="offsetS" class="grow" type="number" step="any"
        /></label>
        <button
          title="Move the start of the overlaid session to the cursor"
          @click="lay(otherId, Number(open.replay.cursorS.toFixed(6)))"
        >
          To cursor
        </button>
      </div>
      <p v-if="!sharesChannel" class="callout warning">The two sessions have no numeric channel of the same name.</p>
    </template>
  </PanelSection>
</template>

<style scoped>
.offset {
  white-space: nowrap;
}
input {
  width: 0;
}
</style>
