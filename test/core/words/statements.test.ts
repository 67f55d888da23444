import fc from 'fast-check'
import { expect, it } from 'vitest'
import { curriculum } from '../../../core/words/curriculum'
import { Lexicon } from '../../../core/words/lexicon'

const classesOf = (lexicon) => lexicon.classes().map(({ member, parent }) => `${member}<${parent}`)
const saying = (text) => text.split(' / ').map((utterance) => ({ utterance }))

const IN_ANY_LAB = [
  ['a mango is a fruit', 'mango<fruit'],
  ['  The MANGO is also a kind of sweet fruit from Asia!', 'mango<fruit'],
  ['Mangoes, cherries & peaches are fruits.', 'cherry<fruit mango<fruit peach<fruit'],
  ['All knives are tools. An oak’s a tree; wine glasses are dishes', 'knife<tool oak<tree wine_glass<dish'],
  ['hammer is tool and cat is animal', 'cat<animal hammer<tool'],
  ['Vegetables include leeks and onions', 'leek<vegetable onion<vegetable'],
  ['No, a tomato is a fruit, not a vegetable', 'tomato<fruit'],
  ['Remember that a fig is a fruit / plums belong to the fruit family', 'fig<fruit plum<fruit'],
  ["a fig can't be a nut / a mango was a seed / fig and nut / the cat is sleeping", ''],
  ['a fig is a fruit / a fig is not only a fruit', 'fig<fruit'],
  ['peach is not fruit', ''],
  ["peach is fruit / Peaches aren't fruit", ''],
  ['peach is a nut / no peach is a nut / peach is fruit', 'peach<fruit'],
  ['leek is a nut / a leek isnt a fruit or a nut', ''],
  ['peach is not fruit / peach is fruit', 'peach<fruit'],
  ['mango is tasty / mangoes are delicious / a mango is very crisp / mango is red', ''],
  ['the apple is shiny / the apple is glossy / a fig is chewy / figs are plump / my cup is sturdy', ''],
  ['the chair is furniture / an apple is food', 'apple<food chair<furniture'],
  ['dax is blicket / the wug is blicket', 'dax<blicket wug<blicket'],
  ['mango is fruit / mango is crisp', 'mango<fruit'],
  ['mango is crisp / a mango is a fruit', 'mango<fruit'],
  ['a tomato is a nut / a tomato is a vegetable', 'tomato<vegetable'],
  ['Is a mango a fruit? / is mango fruit / what is fruit / this is a mango / it is fruit / some nuts are fruit', ''],
  ['the mango is on the table / a mango is bigger than a plum / not all nuts are fruit', ''],
]

it.each(IN_ANY_LAB)('in an empty lab, "%s" teaches "%s"', (text, expected) => {
  expect(classesOf(new Lexicon(saying(text))).join(' ')).toBe(expected)
})

// A few scenes are enough to know the things, and each case learns them again.
const lessons = curriculum()
const schooling = [...lessons.slice(0, 66), ...lessons.filter(({ scene }) => !scene)]
const schooled = new Lexicon(schooling)

function changesBy(text) {
  const lexicon = schooled.copy()
  for (const lesson of saying(text)) lexicon.learn(lesson)
  const [before, after] = [classesOf(schooled), classesOf(lexicon)]
  const lost = before.filter((each) => !after.includes(each)).map((each) => `-${each}`)
  const changes = [...lost, ...after.filter((each) => !before.includes(each))].join(' ')
  return { changes, remark: lexicon.remarkOn(saying(text).at(-1).utterance) }
}

it.each([
  ['a mango is a fruit', 'mango<fruit', null],
  ['peach is not fruit', '', null],
  ['apple is tasty', '', /puts nothing in a class/],
  ['apple is crisp / chair is comfy', '', /“chair” stays in “furniture”/],
  ['the peach is glossy', '', /puts nothing in a class/],
  ['peach is glossy', 'peach<glossy', /“glossy” was taken as the name of a class/],
  ['peach is glossy / peach is not glossy', '', null],
  ['peach is fruit', 'peach<fruit', null],
  ['apples are food', '', null],
  ['an apple is a pome / pomes are fruit', '-apple<fruit apple<pome pome<fruit', null],
  ['The apple is not a fruit.', '-apple<fruit', null],
  ['apple is not food', '', /“apple” is still in “food”/],
  ['fruit is food / food is fruit', '', /itself in/],
  ['eat the apple / I like apple / apple grows quickly', '', /puts nothing in a class/],
])('after the curriculum, "%s" changes "%s"', (text, changes, remark) => {
  expect(changesBy(text)).toEqual({ changes, remark: remark && expect.stringMatching(remark) })
})

it('lists a plural as its singular', () => {
  const words = new Lexicon(saying('figs are fruits / fig is fruit')).words()
  expect(words.map(({ word, heard }) => `${word} ${heard}`)).toEqual(['are 1', 'fig 2', 'fruit 2', 'is 1'])
})

it('never classes a grammar word, nor makes a circle, whatever is said', () => {
  const word = fc.constantFrom(
    ...'a the is are isn’t not no and or , . ? of kind fig figs nut nuts fruit includes'.split(' '),
  )
  const utterance = fc.array(word, { maxLength: 9 }).map((words) => ({ utterance: `${words.join(' ')} is fruit` }))
  fc.assert(
    fc.property(fc.array(utterance, { maxLength: 4 }), (said) => {
      const tree = new Map(new Lexicon(said).classes().map(({ member, parent }) => [member, parent]))
      expect([...tree].flat().join(' ')).not.toMatch(/(^|[ _])(a|the|is|are|not|no|and|or|of)($|[ _])/)
      for (let each of tree.keys()) {
        for (let step = 0; step <= tree.size; step++) each = tree.get(each)
        expect(each).toBeUndefined()
      }
    }),
    { seed: 1, numRuns: 500 },
  )
})
