<script setup lang="ts">
import { call } from '../../ui/api'
import { useQuery } from '../../ui/use-query'
import ShapePlot from '../explaining/ShapePlot.vue'
import PlaceLink from '../PlaceLink.vue'
import { usePlaces } from '../use-places'

const props = defineProps<{ conceptId: string }>()
const { describe } = usePlaces()
const shapes = useQuery([], () => call('lanes.shapes', { conceptId: props.conceptId }), []).data
</script>

<template>
  <template v-if="shapes.length > 0">
    <h3>Shapes that the concept looks for</h3>
    <p class="muted">
      Each shape (thick line) is drawn over the most similar example and the least similar one. The number is the
      similarity, where 1 is a perfect match.
    </p>
    <ul aria-label="Shapes">
      <li v-for="{ name, matches } in shapes" :key="name">
        <p class="ellipsis" :title="name">{{ name }}</p>
        <div class="row">
          <div v-for="(match, index) in matches" :key="index" class="match">
            <ShapePlot :overlay="match" />
            <PlaceLink :place="match.place" :title="describe(match.place)"
              >{{ match.className }}, {{ match.likeness.toFixed(2) }}</PlaceLink
            >
          </div>
        </div>
      </li>
    </ul>
  </template>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(300px, 1fr));
  gap: 10px 18px;
}
li,
.match {
  flex: 1;
  min-width: 0;
}
</style>
