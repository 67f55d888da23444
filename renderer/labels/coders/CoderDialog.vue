<script setup lang="ts">
import { computed, ref } from 'vue'
import { problemText } from '../../../core/errors'
import { coderName, isFileName, type AtWork } from '../../../core/labels/coders'
import { call } from '../../ui/api'
import { useLab } from '../../ui/lab-store'
import ModalDialog from '../../ui/ModalDialog.vue'
import { selectText } from '../../ui/select-text'

const props = defineProps<{ atWork: AtWork }>()
const emit = defineEmits<{ close: [] }>()
const lab = useLab()
const name = ref(props.atWork.name)
const isBlind = ref(props.atWork.isBlind)
const problem = ref('')
const people = computed(() => lab.coders.filter((each) => coderName.safeParse(each).success && !isFileName(each)))

async function save(): Promise<void> {
  const { error } = coderName.safeParse(name.value)
  if (error) return void (problem.value = `${error.issues[0].message}.`)
  try {
    await call('coders.setAtWork', { name: name.value, isBlind: isBlind.value })
    emit('close')
  } catch (failure) {
    problem.value = problemText(failure)
  }
}
</script>

<template>
  <ModalDialog title="Who is labelling?" @close="emit('close')" @submit="save">
    <label class="field">Your name <input v-model="name" list="coder-names" @focus="selectText" /></label>
    <datalist id="coder-names"><option v-for="each in people" :key="each" :value="each" /></datalist>
    <p class="muted">New labels get this name as their author, until someone changes it here.</p>
    <label class="row"><input v-model="isBlind" type="checkbox" />Code blind</label>
    <p class="muted">
      When you code blind, you see and change only your own labels. Concepts, proposals and patterns are hidden.
    </p>
    <p v-if="problem" class="callout danger" role="alert">{{ problem }}</p>
    <template #actions><button class="primary">Save</button></template>
  </ModalDialog>
</template>
