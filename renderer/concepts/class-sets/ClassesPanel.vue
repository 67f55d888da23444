<script setup lang="ts">
import { Pencil } from '@lucide/vue'
import { computed, ref } from 'vue'
import { striped, stripeAnglesDeg } from '../../../core/figures/palette'
import type { ClassSet } from '../../../core/labels/label'
import { counted } from '../../../core/wording'
import { paletteColor } from '../../ui/colors'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import PanelSection from '../../ui/PanelSection.vue'
import { useConcepts } from '../store'
import ClassSetDialog from './ClassSetDialog.vue'

const props = defineProps<{ name: string; classes: ClassSet['classes'] }>()
const lab = useLab()
const concepts = useConcepts()
const isEditing = ref(false)
const stripesDeg = computed(() => stripeAnglesDeg(props.classes.map(({ color }) => color)))
</script>

<template>
  <PanelSection title="Classes">
    <template #actions>
      <IconButton
        :icon="Pencil"
        label="Change, rename or ungroup the class set…"
        :disabled="lab.isReadOnly"
        @click="isEditing = true"
      />
    </template>
    <ul>
      <li v-for="(each, at) in classes" :key="each.name">
        <button
          type="button"
          class="quiet"
          :title="`Learn ${each.name} on its own, against the other classes`"
          @click="concepts.selectedName = each.name"
        >
          <span class="swatch" :style="{ background: striped(paletteColor(each.color), stripesDeg[at]) }" />
          <span class="grow ellipsis">{{ each.name }}</span>
          <span class="muted">{{ counted(each.positives, 'label') }}</span>
        </button>
      </li>
    </ul>
    <ClassSetDialog v-if="isEditing" :name="name" @close="isEditing = false" />
  </PanelSection>
</template>

<style scoped>
ul {
  max-height: 250px;
  overflow-y: auto;
}
li > button {
  display: flex;
  width: 100%;
  min-height: 20px;
  padding: 0 4px;
  text-align: left;
}
</style>
