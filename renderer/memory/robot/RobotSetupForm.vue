<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed, watch } from 'vue'
import { wheelsOn } from '../../../core/concepts/demonstrations'
import { statesByName } from '../../../core/concepts/lanes/runner'
import { whyNotPerformable } from '../../../core/perform/solve'
import { DEFAULT_COMMANDS, MAX_WHEEL_SPEED_CM_PER_S } from '../../../core/robot/driving'
import { practiceRobot } from '../../../core/worlds/robot/practice'
import { NEED_KEYS } from '../../../core/worlds/robot/setup'
import { call } from '../../ui/api'
import IconButton from '../../ui/IconButton.vue'
import { useLab } from '../../ui/lab-store'
import { useQuery } from '../../ui/use-query'
import ConditionList from './ConditionList.vue'
import { newNeed, type RobotDraft } from './draft'
import NameChoices from './NameChoices.vue'

const NUMBER = { type: 'number', step: 'any', required: true }
const SPEED = { ...NUMBER, min: -MAX_WHEEL_SPEED_CM_PER_S, max: MAX_WHEEL_SPEED_CM_PER_S }

const props = defineProps<{ isRecorded: boolean }>()
const draft = defineModel<RobotDraft>({ required: true })
const lab = useLab()
const concepts = useQuery(['concepts'], () => call('concepts.list'), []).data
const labelNames = useQuery(['labels'], () => call('labels.names'), []).data
const behaviours = useQuery(['behaviours'], () => call('behaviours.list'), []).data

const live = useQuery([], () => call('live.state'), null).data
const chassis = useQuery([], () => call('robot.chassis'), null).data

const wheelOf = computed(() => (chassis.value ? wheelsOn(chassis.value, live.value?.channels ?? []) : undefined))
const labels = computed(() => labelNames.value.map(({ name }) => name))
const usesLabels = computed(() => props.isRecorded && draft.value.factsFrom === 'labels')
const detected = computed(() => [
  ...new Set(concepts.value.flatMap(({ concept }) => [...statesByName(concept).keys()])),
])
const facts = computed(() => (usesLabels.value ? labels.value : detected.value))
const performable = computed(() =>
  props.isRecorded
    ? labels.value
    : concepts.value
        .filter(({ concept }) => !whyNotPerformable(concept, wheelOf.value))
        .map(({ concept }) => concept.name),
)
const sessions = computed(() => lab.sessions.filter(({ status }) => status !== 'recording'))
const channels = computed(() => {
  const all = [...(live.value?.channels ?? []), ...lab.sessions.flatMap((session) => session.channels)]
  const simulated = practiceRobot(draft.value, 0).channels
  return [...new Set([...all.filter(({ kind }) => kind === 'number'), ...simulated].map(({ name }) => name))]
})
const behaviourIds = computed({
  get: () => draft.value.behaviours.map(({ id }) => id),
  set: (ids) =>
    (draft.value.behaviours = behaviours.value.flatMap(({ id, behaviour }) =>
      ids.includes(id) ? { id, behaviour } : [],
    )),
})
const named = (names: string[]): { value: string; title: string }[] => names.map((value) => ({ value, title: value }))

/** What is no longer on offer must not stay chosen unseen. */
watch([facts, performable], () => {
  draft.value.facts = draft.value.facts.filter((name) => facts.value.includes(name))
  draft.value.performed = draft.value.performed.filter((name) => performable.value.includes(name))
})
watch(
  () => draft.value.conditions,
  (conditions) => {
    for (const need of draft.value.needs)
      if (need.metBy?.kind === 'condition' && !conditions.includes(need.metBy.name)) need.metBy = null
  },
)
</script>

<template>
  <div class="column setup">
    <p class="muted">
      Choose what the agent can sense (facts), what it can do (actions), and what it tries to achieve (needs).
    </p>
    <template v-if="isRecorded">
      <NameChoices
        v-model="draft.sessionIds"
        label="Sessions"
        :options="sessions.map(({ id, name }) => ({ value: id, title: name }))"
        none="None yet. Record or import one first."
      />
      <label class="row">
        Read facts from
        <select v-model="draft.factsFrom">
          <option value="labels">labels</option>
          <option value="concepts">learned concepts</option>
        </select>
      </label>
    </template>
    <NameChoices
      v-model="draft.facts"
      label="Facts"
      :options="named(facts)"
      :none="
        usesLabels
          ? 'No labels yet. Add some under Sessions.'
          : 'No concepts yet. Learn some under Concepts, or type a condition.'
      "
    />
    <ConditionList v-model="draft.conditions" :channels="channels" />
    <NameChoices
      v-if="!isRecorded"
      v-model="behaviourIds"
      label="Behaviours as actions"
      :options="behaviours.map(({ id, behaviour }) => ({ value: id, title: behaviour.name }))"
      none="No behaviours yet. Learn one from your driving, or use drive commands."
    />
    <div class="commands" role="group" aria-label="Drive commands">
      <h3>{{ isRecorded ? 'Actions from recorded driving' : 'Drive commands as actions' }}</h3>
      <span v-for="title in ['Left (cm/s)', 'Right (cm/s)', 'Duration (s)']" :key="title" class="muted">{{
        title
      }}</span>
      <IconButton
        :icon="Plus"
        label="Add a command"
        @click="draft.commands.push({ ...DEFAULT_COMMANDS[0], name: '' })"
      />
      <template v-for="(command, index) in draft.commands" :key="index">
        <input v-model="command.name" required aria-label="Command name" />
        <input v-model="command.leftCmPerS" v-bind="SPEED" :aria-label="`${command.name}: left wheel`" />
        <input v-model="command.rightCmPerS" v-bind="SPEED" :aria-label="`${command.name}: right wheel`" />
        <input
          v-model="command.durationS"
          v-bind="NUMBER"
          min="0.05"
          max="120"
          :aria-label="`${command.name}: duration`"
        />
        <IconButton :icon="X" :label="`Remove ${command.name}`" @click="draft.commands.splice(index, 1)" />
      </template>
    </div>
    <NameChoices
      v-model="draft.performed"
      :label="isRecorded ? 'Actions from labels' : 'Concepts as actions'"
      :options="named(performable)"
      :none="isRecorded ? 'No labels yet.' : 'No concept that the robot can perform has been learned yet.'"
    />
    <div v-for="(need, index) in draft.needs" :key="index" class="row need" role="group" aria-label="Need">
      <label class="field grow">Need <input v-model="need.name" required /></label>
      <label class="field grow">
        Rises with
        <select v-model="need.channel">
          <option value="">time</option>
          <option v-for="channel in channels" :key="channel">{{ channel }}</option>
        </select>
      </label>
      <template v-if="need.channel">
        <label class="field">Reading for 0 <input v-model="need.noneAt" v-bind="NUMBER" /></label>
        <label class="field">Reading for 1 <input v-model="need.fullAt" v-bind="NUMBER" /></label>
      </template>
      <label v-else class="field"
        >Seconds until urgent <input v-model="need.fullAfterS" v-bind="NUMBER" min="1"
      /></label>
      <label class="field grow met-by">
        Is met by
        <select v-model="need.metBy" required>
          <option v-for="name in facts" :key="name" :value="{ kind: 'concept', name }">{{ name }}</option>
          <option v-for="name in draft.conditions" :key="name" :value="{ kind: 'condition', name }">{{ name }}</option>
          <option v-for="key in isRecorded ? [] : NEED_KEYS" :key="`key ${key}`" :value="{ kind: 'key', key }">
            pressing the key {{ key }}
          </option>
        </select>
      </label>
      <IconButton v-if="index === 0" :icon="Plus" label="Add a need" @click="draft.needs.push(newNeed(''))" />
      <IconButton v-else :icon="X" label="Remove the need" @click="draft.needs.splice(index, 1)" />
    </div>
    <p class="muted">
      A need’s level rises from 0 (met) to 1 (urgent), with time or between two readings of a channel. A trial ends when
      a need is met.
    </p>
    <label class="row"
      >Stop the robot if an obstacle is nearer than (cm) <input v-model="draft.nearLimitCm" v-bind="NUMBER" min="0"
    /></label>
  </div>
</template>

<style scoped>
.setup {
  flex: none;
  gap: 8px;
}
.commands {
  display: grid;
  grid-template-columns: 1fr repeat(3, 80px) auto;
  gap: 3px 8px;
  align-items: center;
}

.need {
  align-items: end;
}
.need [type='number'] {
  width: 100%;
  min-width: 80px;
  contain: inline-size;
}
.need .grow {
  flex-basis: 0;
}
.need .met-by {
  flex-grow: 1.6;
}
[type='number'] {
  width: 80px;
}
</style>
