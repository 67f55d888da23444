<script setup lang="ts">
import { CircleHelp } from '@lucide/vue'
import { computed } from 'vue'
import { type Accuracy, MAX_LISTED_MISTAKES } from '../../../core/concepts/evaluation/accuracy'
import { isLittleBetterThanGuessing } from '../../../core/concepts/held-out-wording'
import { counted, percent } from '../../../core/wording'
import { formatTime } from '../../ui/format'
import { useLab } from '../../ui/lab-store'
import { useNavigation } from '../../ui/navigation'
import { useWhy } from '../explaining/why-store'

/** The names of more classes than this are turned on their sides. */
const FEW_CLASSES = 3
const { accuracy } = defineProps<{ accuracy: Accuracy }>()
const lab = useLab()
const navigation = useNavigation()
const why = useWhy()
const sessionNames = computed(() => new Map(lab.sessions.map(({ id, name }) => [id, name])))

const isPoor = computed(() => {
  const { rightCount, majorityCount, instanceCount } = accuracy
  return isLittleBetterThanGuessing({
    rightShare: rightCount / instanceCount,
    guessShare: majorityCount / instanceCount,
    by: 'time',
    of: 'labels',
    count: instanceCount,
  })
})
const hasManyClasses = computed(() => accuracy.classNames.length > FEW_CLASSES)
</script>

<template>
  <div class="row scores">
    <p>
      <strong>{{ percent(accuracy.rightCount / accuracy.instanceCount) }}</strong>
      correct of {{ counted(accuracy.instanceCount, 'example') }}, held out by {{ accuracy.scheme }}
    </p>
    <p class="muted">
      <strong>{{ percent(accuracy.majorityCount / accuracy.instanceCount) }}</strong>
      baseline: always guessing the majority class
    </p>
  </div>
  <p v-if="isPoor" class="callout warning">
    This is little better than guessing. Mark more varied examples, or try other channels.
  </p>
  <p v-for="note in accuracy.notes" :key="note" class="muted">{{ note }}</p>
  <div class="tables" :class="{ wide: hasManyClasses }">
    <table>
      <caption>
        <h3>Confusion matrix</h3>
      </caption>
      <thead>
        <tr>
          <th scope="col">Labelled as</th>
          <th v-for="name in accuracy.classNames" :key="name" scope="col" class="number">
            <span>Predicted {{ name }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(counts, labelled) in accuracy.confusion" :key="labelled">
          <th scope="row">{{ accuracy.classNames[labelled] }}</th>
          <td
            v-for="(count, predicted) in counts"
            :key="predicted"
            class="number"
            :class="count === 0 ? 'muted' : predicted === labelled ? 'right' : 'wrong'"
          >
            {{ count }}
          </td>
        </tr>
      </tbody>
    </table>
    <table>
      <caption>
        <h3>Accuracy of each held-out part</h3>
      </caption>
      <thead>
        <tr>
          <th scope="col">Part</th>
          <th scope="col" class="number">Examples</th>
          <th scope="col" class="number">Correct</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ name, instanceCount, rightCount }, index) in accuracy.folds" :key="index">
          <td class="name">{{ name }}</td>
          <td class="number">{{ instanceCount }}</td>
          <td class="number">{{ percent(rightCount / instanceCount) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
  <table v-if="accuracy.mistakes.length > 0">
    <caption>
      <h3>Held-out mistakes</h3>
    </caption>
    <thead>
      <tr>
        <th scope="col">Time</th>
        <th scope="col">Session</th>
        <th scope="col">Labelled as</th>
        <th scope="col">Predicted as</th>
        <th scope="col" class="number">Examples wrong</th>
        <th scope="col">Reason</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="{ labelId, sessionId, startS, endS, explanation, ...mistake } in accuracy.mistakes.slice(
          0,
          MAX_LISTED_MISTAKES,
        )"
        :key="labelId"
      >
        <td>
          <button
            type="button"
            :disabled="!sessionNames.has(sessionId)"
            @click="navigation.openSession(sessionId, { startS, endS })"
          >
            Open {{ formatTime(startS) }}
          </button>
        </td>
        <td class="name">{{ sessionNames.get(sessionId) ?? 'Deleted' }}</td>
        <td>{{ mistake.labelled }}</td>
        <td>{{ mistake.predicted }}</td>
        <td class="number">{{ mistake.wrongCount }} of {{ mistake.instanceCount }}</td>
        <td>
          <button
            v-if="explanation"
            type="button"
            class="quiet"
            @click="why.show({ sessionId, startS, endS }, explanation)"
          >
            <CircleHelp aria-hidden="true" />Why?
          </button>
          <span v-else class="muted">Only one class was left to learn from</span>
        </td>
      </tr>
    </tbody>
  </table>
  <p v-if="accuracy.mistakes.length > MAX_LISTED_MISTAKES" class="muted">
    These are the first {{ MAX_LISTED_MISTAKES }} of {{ counted(accuracy.mistakes.length, 'label') }} with mistakes.
  </p>
</template>

<style scoped>
.scores {
  flex-wrap: wrap;
  gap: 4px 32px;
}
.scores strong {
  display: block;
  font-size: 22px;
}
.tables {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(270px, 1fr));
  align-items: start;
  gap: 12px 24px;
}
.wide {
  grid-template-columns: auto;
}
.wide th {
  vertical-align: bottom;
}
.wide th > span {
  rotate: 180deg;
  writing-mode: vertical-rl;
  white-space: nowrap;
  display: inline-block;
}
caption {
  padding-top: 6px;
  text-align: left;
}
.name {
  overflow-wrap: anywhere;
}
.right {
  background: var(--accent-soft);
}
.wrong {
  background: var(--danger-soft);
  color: var(--danger);
}
</style>
