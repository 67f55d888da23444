<script setup lang="ts">
import ImportButton from '../files/ImportButton.vue'
import { counted } from '../../core/wording'
import { formatDuration } from '../ui/format'
import { useLab } from '../ui/lab-store'
import { useNavigation } from '../ui/navigation'
import PanelSection from '../ui/PanelSection.vue'
import { useOpenSession } from './store'

const lab = useLab()
const navigation = useNavigation()
const open = useOpenSession()
</script>

<template>
  <PanelSection title="Sessions">
    <template #actions><ImportButton /></template>
    <ul>
      <li v-for="session in lab.sessions" :key="session.id">
        <button
          class="list-item"
          :aria-current="session.id === open.session?.id"
          @click="navigation.openSession(session.id)"
        >
          <span class="row">
            <span class="grow ellipsis" :title="session.name">{{ session.name }}</span>
            <span v-if="session.status !== 'complete'" class="badge warning">{{ session.status }}</span>
          </span>
          <span class="muted"
            >{{ formatDuration(session.durationS) }} · {{ counted(session.labelCount, 'label') }}</span
          >
        </button>
      </li>
    </ul>
  </PanelSection>
</template>
