<script setup lang="ts">
import { ArrowDown, ArrowUp, ChevronDown } from '@lucide/vue'
import { computed, ref, useId, useTemplateRef } from 'vue'
import { PALETTE_LENGTH } from '../../../core/figures/palette'
import type { Channel } from '../../../core/signals/channel'
import { colorOf, paletteColor, paletteIndexOf, recolor } from '../colors'
import IconButton from '../IconButton.vue'
import { defaultLayout, type PaneLayout, shownPanes, withPaneMoved, withPlaced, withShown } from './pane-layout'

/** Finds, hides and recolours channels, and arranges them without a mouse. */
const props = defineProps<{ channels: Channel[] }>()
const layout = defineModel<PaneLayout>({ required: true })

const id = useId()
const opener = useTemplateRef('opener')
const isOpen = ref(false)
const search = ref('')
const editedName = ref<string | null>(null)

const hidden = computed(() => new Set(layout.value.hidden))
const found = computed(() =>
  props.channels.filter(({ name }) => name.toLowerCase().includes(search.value.trim().toLowerCase())),
)
const texts = computed(() => new Set(props.channels.filter(({ kind }) => kind === 'text').map(({ name }) => name)))
const numericPanes = computed(() => shownPanes(layout.value).filter(([name]) => !texts.value.has(name)))

function show(channels: Channel[], isShown: boolean): void {
  const names = channels.map(({ name }) => name)
  layout.value = withShown(layout.value, names, isShown)
}

function partnersOf(name: string): string[][] {
  return numericPanes.value.map((names) => names.filter((each) => each !== name)).filter(({ length }) => length > 0)
}

function partnerOf(name: string): string {
  return numericPanes.value.find((names) => names.includes(name))?.find((each) => each !== name) ?? ''
}

function plotWith(name: string, event: Event): void {
  const partner = (event.target as HTMLSelectElement).value
  const placed = withPlaced(layout.value, name, partner ? 'with' : 'below', partner || name)
  layout.value = withShown(placed, [name], true)
}

defineExpose({
  edit: (name: string): void => {
    search.value = editedName.value = name
    if (!isOpen.value) opener.value?.click()
  },
})

function toggled(event: Event): void {
  isOpen.value = (event as ToggleEvent).newState === 'open'
  if (!isOpen.value) search.value = ''
}
</script>

<template>
  <button ref="opener" type="button" class="quiet" :popovertarget="id">
    Channels <span class="muted">{{ channels.length - hidden.size }} of {{ channels.length }}</span>
    <ChevronDown aria-hidden="true" />
  </button>
  <div :id="id" popover class="dropdown picker" role="group" aria-label="Plotted channels" @beforetoggle="toggled">
    <div class="row">
      <input v-model="search" type="search" class="grow" aria-label="Find a channel" placeholder="Find" autofocus />
      <button type="button" title="Plot all the listed channels" @click="show(found, true)">Show all</button>
      <button type="button" title="Hide all the listed channels" @click="show(found, false)">Hide all</button>
      <button type="button" title="Go back to one plot per channel" @click="() => (layout = defaultLayout(channels))">
        Reset
      </button>
    </div>
    <ul v-if="isOpen">
      <li v-if="found.length === 0" class="muted">No channel has that in its name.</li>
      <li v-for="channel in found" :key="channel.name">
        <div class="row">
          <label class="row grow">
            <input
              type="checkbox"
              :checked="!hidden.has(channel.name)"
              @change="show([channel], hidden.has(channel.name))"
            />
            <span class="swatch" :style="{ background: colorOf(channel.name) }" />
            <span class="ellipsis">{{ channel.name }}</span>
          </label>
          <span class="muted">{{ channel.role }}</span>
          <button
            type="button"
            class="quiet"
            :aria-label="`Colour and position of ${channel.name}`"
            :aria-expanded="editedName === channel.name"
            @click="() => (editedName = editedName === channel.name ? null : channel.name)"
          >
            <ChevronDown aria-hidden="true" />
          </button>
        </div>
        <div v-if="editedName === channel.name" class="row editor">
          <button
            v-for="slot in PALETTE_LENGTH"
            :key="slot"
            type="button"
            class="quiet color"
            :aria-label="`Colour ${slot}`"
            :aria-pressed="paletteIndexOf(channel.name) === slot - 1"
            @click="recolor(channel.name, slot - 1)"
          >
            <span class="swatch" :style="{ background: paletteColor(slot - 1) }" />
          </button>
          <IconButton
            :icon="ArrowUp"
            label="Move plot up"
            data-repeats
            @click="() => (layout = withPaneMoved(layout, channel.name, -1))"
          />
          <IconButton
            :icon="ArrowDown"
            label="Move plot down"
            data-repeats
            @click="() => (layout = withPaneMoved(layout, channel.name, 1))"
          />
          <select
            v-if="channel.kind !== 'text'"
            class="grow"
            aria-label="Plot that shows this channel"
            :value="partnerOf(channel.name)"
            @change="(event) => plotWith(channel.name, event)"
          >
            <option value="">In its own plot</option>
            <option v-for="names in partnersOf(channel.name)" :key="names[0]" :value="names[0]">
              With {{ names.join(', ') }}
            </option>
          </select>
        </div>
      </li>
    </ul>
  </div>
</template>

<style scoped>
.picker {
  width: 400px;
  padding: 8px;
}
ul {
  max-height: 55vh;
  margin-top: 6px;
  overflow: hidden auto;
}
.editor {
  flex-wrap: wrap;
  gap: 2px;
  padding: 2px 2px 6px;
}
.editor > select {
  flex-basis: 100%;
}
.color {
  width: 22px;
  padding: 0;
}
</style>
