// The data that cli/pictures puts in a page. Members are named as the program names them.

/** Deflated bytes, in base64. */
type Packed = string;
/** x, y, width, height. */
type Box = [number, number, number, number];

interface Ground {
  name: string;
  width: number;
  height: number;
  map: Packed;
  safe: Box[];
}
interface SettingRow {
  key: string;
  a: string;
  b: string;
}

// The viewer.

interface Role {
  name: string;
  key: string;
  kind: string;
  hp: number;
  size?: number;
  radius?: number;
  alert?: number;
  leash?: number;
  region?: Box;
  boss?: boolean;
}
interface Era {
  until: number;
  roles: Role[];
  radii: [number, number][];
}
interface ReelData {
  ground: Ground;
  index: Packed;
  points: number;
  ticks: Packed;
  values: Packed;
  event_count: number;
  events: Packed[];
}
interface FilmData {
  file: string;
  title: string;
  seed: string;
  last: number;
  fields: string[];
  states: string[];
  reasons: string[];
  event_kinds: string[];
  names: [number, string][];
  eras: Era[];
  reels: ReelData[];
}
interface Parting {
  /** 0 if the runs are the same. */
  tick: number;
  only_length_differs: boolean;
  traced_actor: number | null;
  fields: { scene: string; id: number | null; field: string; a: string; b: string }[];
  field_count: number;
  settings: SettingRow[];
  setting_count: number;
}
interface ViewerData {
  tick_ms: number;
  first: number;
  last: number;
  scenes: string[];
  left_out: string;
  divergence: Parting | null;
  runs: FilmData[];
}

// Reports.

type Figure = number | null;
interface Estimate {
  mean: Figure;
  low: Figure;
  high: Figure;
  missing: number;
}
interface Spread extends Estimate {
  min: Figure;
  p5: Figure;
  p50: Figure;
  p95: Figure;
  max: Figure;
}
interface Contrast {
  baseline: Figure;
  mean: Figure;
  delta: Figure;
  low: Figure;
  high: Figure;
  change: Figure;
  verdict: string;
}
/** Each layer is a list of column, row and count. */
interface Heat {
  scene: string;
  square: number;
  layers: [number, number, number][][];
}
interface Chronicle {
  step_ms: number;
  last_ms: number;
  over_time: Record<string, number[]>;
  heat: Heat[];
  terrains: Ground[];
  kill_times: [number, number][];
}
interface Arm {
  name: string;
  states: { key: string; ms: Record<string, number> }[];
  /** For each metric, its values and how many runs had each. */
  histograms: Record<string, [number, number][]>;
  timeline: Chronicle | null;
}
interface SweepPoint {
  values: Record<string, unknown>;
  metrics: Record<string, Estimate | undefined>;
}
interface Swing {
  key: string;
  swing: number;
  lowest: number;
  lowest_at: unknown;
  highest: number;
  highest_at: unknown;
}
interface ReportData {
  kind: "run" | "batch" | "compare" | "sweep";
  title: string;
  scope: string;
  answers: string[];
  expectations: { text: string; met: boolean }[];
  labels: [string, string][];
  variants: Arm[];
  timeline_runs: number;
  timeline_seeds?: string;
  settings: { name: string; against: string; rows: SettingRow[] }[];
  command: string;
  watch: { label: string; command: string }[];
  /** The metrics that charts offer, of which the first is the answer's; and those that --metric named. */
  drawn?: string[];
  chosen?: string[];
  metrics?: Record<string, Figure>;
  estimates?: Record<string, Spread>;
  baseline?: string;
  tunings?: { name: string; metrics: Record<string, Contrast> }[];
  points?: SweepPoint[];
  sensitivity?: Record<string, Swing[]>;
}

// TypeScript 4.8 does not know this yet, and Debian's Chart.js comes without its types.

declare class DecompressionStream implements GenericTransformStream {
  constructor(format: "deflate");
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream<Uint8Array>;
}
interface ChartConfig {
  type: string;
  data: { labels?: string[]; datasets: object[] };
  options: object;
}
declare class Chart {
  constructor(canvas: HTMLCanvasElement, config: ChartConfig);
  static defaults: {
    color: string;
    borderColor: string;
    animation: boolean;
    maintainAspectRatio: boolean;
    locale: string;
    font: { family: string };
  };
  static instances: Record<string, Chart>;
  readonly canvas: HTMLCanvasElement;
  destroy(): void;
}
