import { getAgreement, getQueue } from '../../db/agreement'
import { driverOf, getBehaviour, listBehaviours, listBehaviourVersions } from '../../db/behaviours'
import {
  getConcept,
  getConceptInstances,
  getConceptLabels,
  listConcepts,
  listStandings,
  listVersions,
} from '../../db/concepts'
import { listClassSets, listSetNames } from '../../db/class-sets'
import { getOwnHistory, listCoders } from '../../db/coders'
import { dataVersion } from '../../db/connection'
import { getDecoding, getRecordedDevices, getSimulation } from '../../db/decodings'
import { getHistory } from '../../db/edits'
import { listEvents } from '../../db/events'
import { refuseDamaged } from '../../db/file/damage'
import { listStyles } from '../../db/label-styles'
import { getLabel, listAllLabels, listCountedLabels, listExamples, listLabelNames, listLabels } from '../../db/labels'
import { listTeachings } from '../../db/lessons'
import { marksOfView, nextMarkS, tallyMarks } from '../../db/marks'
import { getMemory, listAlike, listMemories } from '../../db/memories'
import { listTrials } from '../../db/memory-log'
import { listSensors } from '../../db/sensors'
import { countLabels, findSession, getSession, listSessions } from '../../db/sessions'
import { listTrash } from '../../db/trash'
import { getVideo, listVideoFiles, listVideos } from '../../db/videos'
import { explainStored, storedShapeMatches } from '../concepts/lanes/explanations'
import { storedLane } from '../concepts/lanes/lane-jobs'
import { withShapes } from '../concepts/typed-shapes'
import { matchCondition } from '../labels/match-condition'
import { checkStatisticsQuery, storedStatistics } from '../labels/statistics'
import { recordedMotion } from '../robot/driving/recorded-motion'
import { statisticsJob, whereQuick, xyJob } from '../sessions/measure-jobs'
import { neighbourSampleS } from '../sessions/neighbour-sample'
import { devicesInForce, storedInput } from '../sessions/redecode-input'
import { storedReadings, storedTraces, storedWords } from '../sessions/stored-traces'

/** Every quick question to a lab. Each runs in the reader, in one transaction. Slow work is a job. */
export const reads = {
  'agreement.get': getAgreement,
  'agreement.queue': getQueue,
  'behaviours.driverOf': driverOf,
  'behaviours.get': getBehaviour,
  'behaviours.list': listBehaviours,
  'behaviours.versions': listBehaviourVersions,
  'coders.list': listCoders,
  'concepts.get': getConcept,
  'concepts.instances': getConceptInstances,
  'concepts.labels': getConceptLabels,
  'concepts.list': listConcepts,
  'concepts.standings': listStandings,
  'concepts.versions': listVersions,
  'driving.motion': recordedMotion,
  'decoding.devices': getRecordedDevices,
  'decoding.get': getDecoding,
  'decoding.inForce': devicesInForce,
  'decoding.simulation': getSimulation,
  'decoding.storedInput': storedInput,
  'history.get': getHistory,
  'history.getOwn': getOwnHistory,
  'lab.check': refuseDamaged,
  'lab.version': dataVersion,
  'labels.all': listAllLabels,
  'labels.classSets': listClassSets,
  'labels.counted': listCountedLabels,
  'labels.get': getLabel,
  'labels.setNames': listSetNames,
  'labels.match': matchCondition,
  'labels.checkStatistics': checkStatisticsQuery,
  'labels.statistics': storedStatistics,
  'labels.styles': listStyles,
  'labels.examples': listExamples,
  'labels.list': listLabels,
  'labels.names': listLabelNames,
  'lanes.compute': storedLane,
  'lanes.explain': explainStored,
  'lanes.shapes': storedShapeMatches,
  'lessons.list': listTeachings,
  'memories.alike': listAlike,
  'memories.get': getMemory,
  'memories.list': listMemories,
  'memories.trials': listTrials,
  'sensors.list': listSensors,
  'sensors.withShapes': withShapes,
  'sessions.events': listEvents,
  'sessions.find': findSession,
  'sessions.get': getSession,
  'sessions.labelCounts': countLabels,
  'sessions.list': listSessions,
  'sessions.neighbourSample': neighbourSampleS,
  'sessions.statistics': whereQuick(statisticsJob),
  'sessions.xy': whereQuick(xyJob),
  'traces.get': storedTraces,
  'traces.marks': marksOfView,
  'traces.nextMark': nextMarkS,
  'traces.readings': storedReadings,
  'traces.tally': tallyMarks,
  'traces.words': storedWords,
  'trash.list': listTrash,
  'videos.files': listVideoFiles,
  'videos.get': getVideo,
  'videos.list': listVideos,
}

type Table = typeof reads

declare module '../lab/lab' {
  interface Reads extends Table {}
}
