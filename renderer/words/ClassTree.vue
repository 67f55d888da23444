<script setup lang="ts">
import { useWords } from './words-store'

/** `names` with all that is under them. `path` holds the classes above, so that no loop is followed. */
const props = defineProps<{ names: string[]; path: string[] }>()
const words = useWords()

const membersOf = (name: string): string[] =>
  words.vocabulary.classes
    .filter(({ member, parent }) => parent === name && !props.path.includes(member))
    .map(({ member }) => member)
</script>

<template>
  <ul>
    <li v-for="name in names" :key="name">
      <button type="button" class="quiet" @click="words.showWord(name)">{{ name }}</button>
      <ClassTree v-if="membersOf(name).length > 0" class="members" :names="membersOf(name)" :path="[...path, name]" />
    </li>
  </ul>
</template>

<style scoped>
.members {
  margin-left: 14px;
  padding-left: 4px;
  border-left: 1px solid var(--line-strong);
}
</style>
