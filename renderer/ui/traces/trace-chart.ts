import { Chart, LinearScale, LineController, LineElement, PointElement, type Plugin, type Scale } from 'chart.js'
import { canvasTheme } from '../colors'
import { formatNumber } from '../format'
import { AXIS_WIDTH_PX, type TimeRange } from './time-range'
import type { Point } from './trace-points'

Chart.register(LineController, LineElement, PointElement, LinearScale)

export interface TraceDrawing {
  view: TimeRange
  points: Point[]
  /** Another session's line, to compare with. */
  overlaid?: Point[]
  color: string
  /** For a text channel: its words, by code. */
  words?: string[]
  /** Ranges of values to shade, such as where a concept holds. Either end may be infinite. */
  bands?: [low: number, high: number][]
}

/** Samples are dotted where they are further apart than this. */
const DOT_SPACING_PX = 8

/** One pane's Chart.js chart, kept out of Vue's reactivity. */
export class TraceChart {
  private readonly chart: Chart<'line', Point[]>
  private drawing: TraceDrawing | null = null

  constructor(canvas: HTMLCanvasElement) {
    const extras: Plugin<'line'> = {
      id: 'extras',
      beforeDatasetsDraw: () => this.drawBands(),
      afterDatasetsDraw: () => this.drawDots(),
    }
    this.chart = new Chart(canvas, {
      type: 'line',
      data: {
        datasets: [
          { data: [], borderWidth: 1.25, pointRadius: 0, borderJoinStyle: 'round' },
          { data: [], borderWidth: 1.25, pointRadius: 0, borderDash: [5, 4] },
        ],
      },
      plugins: [extras],
      options: {
        animation: false,
        parsing: false,
        events: [],
        maintainAspectRatio: false,
        layout: { autoPadding: false },
        scales: {
          x: { type: 'linear', display: false },
          y: {
            type: 'linear',
            grace: '5%',
            border: { display: false },
            grid: { color: (): string => canvasTheme.value.grid, drawTicks: false },
            afterFit: (scale: Scale): void => void (scale.width = AXIS_WIDTH_PX),
            ticks: {
              maxTicksLimit: 4,
              padding: 6,
              font: { size: 10, family: 'system-ui' },
              color: (): string => canvasTheme.value.text,
              callback: (value): string => this.tickText(Number(value)),
            },
          },
        },
      },
    })
  }

  draw(drawing: TraceDrawing): void {
    this.drawing = drawing
    const stepped = drawing.words !== undefined
    Object.assign(this.chart.data.datasets[0], { data: drawing.points, borderColor: drawing.color, stepped })
    Object.assign(this.chart.data.datasets[1], { data: drawing.overlaid ?? [], borderColor: canvasTheme.value.text })
    Object.assign(this.chart.options.scales!.x!, { min: drawing.view.fromS, max: drawing.view.toS })
    this.chart.update()
  }

  destroy(): void {
    this.chart.destroy()
  }

  private tickText(value: number): string {
    const words = this.drawing?.words
    if (words) return (words[value] ?? '').slice(0, 9)
    return Math.abs(value) >= 1e7 ? value.toExponential(2) : formatNumber(value, 6)
  }

  private drawBands(): void {
    if (!this.drawing?.bands) return
    const { ctx, chartArea, scales } = this.chart
    ctx.fillStyle = `${this.drawing.color}26`
    for (const band of this.drawing.bands) {
      const [bottom, top] = band.map((value) =>
        scales.y.getPixelForValue(Math.min(scales.y.max, Math.max(scales.y.min, value))),
      )
      ctx.fillRect(chartArea.left, top, chartArea.width, bottom - top)
    }
  }

  /** Also a reading with a break on both sides, which no line would show. */
  private drawDots(): void {
    if (!this.drawing) return
    const { ctx, chartArea, scales } = this.chart
    const { points, color } = this.drawing
    const isSparse = points.length * DOT_SPACING_PX < chartArea.width
    ctx.fillStyle = color
    points.forEach(({ x, y }, index) => {
      const isAlone = !Number.isFinite(points[index - 1]?.y) && !Number.isFinite(points[index + 1]?.y)
      if (Number.isNaN(y) || !(isSparse || isAlone) || x < scales.x.min) return
      ctx.fillRect(scales.x.getPixelForValue(x) - 1.5, scales.y.getPixelForValue(y) - 1.5, 3, 3)
    })
  }
}
