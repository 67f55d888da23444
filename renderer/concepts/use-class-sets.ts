import type { Concept } from '../../core/concepts/concept'
import { PALETTE_LENGTH, stripeAnglesDeg } from '../../core/figures/palette'
import type { ClassSet } from '../../core/labels/label'
import { useLab } from '../ui/lab-store'

export interface ClassSets {
  /** The set that a label name is a class of. */
  setOf(name: string): ClassSet | undefined
  /** For each class of a concept, a place in the palette: that of its labels where it is a class of a set. */
  classColors(concept: Concept): number[]
  /** For each class of a concept, the stripes that its labels have, where its colour is also that of another class. */
  classStripesDeg(concept: Concept): (number | undefined)[]
}

export function useClassSets(): ClassSets {
  const lab = useLab()
  /** The set's classes, and then those that only the concept has. */
  function styledClasses(concept: Concept): { name: string; color: number }[] {
    const styled = lab.classSets.find(({ name }) => name === concept.name)?.classes ?? []
    const others = concept.classes.map(({ name }, index) => ({ name, color: index % PALETTE_LENGTH }))
    return [...styled, ...others.filter(({ name }) => !styled.some((each) => each.name === name))]
  }
  function ofEachClass<Look>(concept: Concept, looksOf: (colors: number[]) => Look[]): Look[] {
    const styled = styledClasses(concept)
    const looks = looksOf(styled.map(({ color }) => color))
    return concept.classes.map(({ name }) => looks[styled.findIndex((each) => each.name === name)])
  }
  return {
    setOf: (name) => lab.classSets.find(({ classes }) => classes.some((each) => each.name === name)),
    classColors: (concept) => ofEachClass(concept, (colors) => colors),
    classStripesDeg: (concept) => ofEachClass(concept, stripeAnglesDeg),
  }
}
