// The shape of the JSON data in a page. sim/ops/viewer writes the viewer's data, and sim/ops/reports a report's.

/** Deflated bytes, in base64. */
type Packed = string;
/** x, y, width, height. */
type Box = [number, number, number, number];

interface TerrainData {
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

/** The settings that all actors of one NPC type or player group share. */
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
  /** For a gun: each skill's name number, and how far from the gun's home the skill can land along either axis. */
  ranges?: [number, number][];
  /** The number of each resource's name, and the size of its pool. */
  pools?: { name: number; max: number }[];
}
interface Skill {
  /** Differs from `name` only for the copy of a skill that a priority entry has changed. */
  id: number;
  /** The number of the skill's name. */
  name: number;
  target: string;
  radius: number;
  supports: boolean;
  damages: boolean;
  channels: boolean;
  leaves_area: boolean;
}
/** A field of the recorded state. `kind` and `key` say what its values and its record's keys mean. */
interface Field {
  id: number;
  record: string;
  name: string;
  kind?: string;
  key?: string;
  choices?: string[];
}
/** The settings in force up to the tick `until`. */
interface Epoch {
  until: number;
  roles: Role[];
  skills: Skill[];
  /** The name numbers of the statuses that are for enemies. */
  harmful: number[];
}
/** One scene of one run, packed. The class SceneTracks unpacks it. */
interface SceneTracksData {
  terrain: TerrainData;
  directory: Packed;
  points: number;
  ticks: Packed;
  values: Packed;
  items: Packed;
  event_count: number;
  events: Packed[];
}
interface RunData {
  file: string;
  title: string;
  seed: string;
  last: number;
  fields: Field[];
  states: string[];
  reasons: string[];
  event_kinds: string[];
  names: [number, string][];
  epochs: Epoch[];
  scenes: SceneTracksData[];
}
/** Where two runs first differ. `traced_actor` is the actor that `npcsim diff` would name. */
interface Divergence {
  /** The first tick that differs, or 0 if the runs are the same. */
  tick: number;
  only_length_differs: boolean;
  traced_actor: number | null;
  scene: string;
  /** Why no fields are listed, if the recordings cannot tell them. */
  limitation: string;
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
  divergence: Divergence | null;
  runs: RunData[];
}

// Reports.

type MetricValue = number | null;
interface Interval {
  low: MetricValue;
  high: MetricValue;
}
interface Estimate extends Interval {
  mean: MetricValue;
  runs: number;
  missing: number;
}
interface Distribution extends Estimate {
  min: MetricValue;
  p5: MetricValue;
  p50: MetricValue;
  p95: MetricValue;
  max: MetricValue;
}
interface MetricDifference {
  baseline: MetricValue;
  mean: MetricValue;
  delta: MetricValue;
  low: MetricValue;
  high: MetricValue;
  change: MetricValue;
  verdict: string;
  pairs: number;
  pairing_gain: MetricValue;
}
/** One scene's heat maps. `square` is a square's side in cells, and each layer lists column, row and count. */
interface HeatMaps {
  scene: string;
  square: number;
  layers: [number, number, number][][];
}
/** When and where things happened, summed over a few runs. */
interface Timeline {
  step_ms: number;
  last_ms: number;
  over_time: Record<string, number[]>;
  heat: HeatMaps[];
  terrains: TerrainData[];
  kill_times: [number, number][];
}
interface Variant {
  name: string;
  states: { key: string; ms: Record<string, number> }[];
  /** For each metric, its values and how many runs had each. */
  histograms: Record<string, [number, number][]>;
  timeline: Timeline | null;
}
interface SweepPoint {
  values: Record<string, unknown>;
  metrics: Record<string, Estimate | undefined>;
}
interface Sensitivity {
  key: string;
  swing: number;
  lowest: number;
  lowest_at: unknown;
  highest: number;
  highest_at: unknown;
  /** What the figures leave out, in words. */
  gaps?: string;
}
/** An NPC type or a player group. `count` is how many of them the world starts with. */
interface Label {
  key: string;
  name: string;
  count: number;
}
/** A run that is worth watching. In a comparison, `baseline` runs the baseline on the same seed. */
interface Watch {
  label: string;
  seed: string;
  command: string;
  baseline?: string;
}

// The next types are parts of the jobs' JSON, which docs/balance.md describes.

type MeterAmount = "uses" | "damage" | "healing" | "absorbs";
type MeterCount =
  | "overhealing"
  | "damage_absorbed"
  | "damage_to_players"
  | "hits"
  | "kills"
  | "applications"
  | "interrupts"
  | "interrupted"
  | "fizzles";
/** What one skill did for a group or a type. A row of totals has no skill. */
interface MeterRow extends Record<MeterAmount | MeterCount, number> {
  who: string;
  skill?: string;
  pet?: string | null;
  fight_ms?: number;
  damage_share: MetricValue;
  damage_per_fight_second: MetricValue;
  healing_per_fight_second: MetricValue;
  uptime?: MetricValue;
  uptime_on?: Record<string, number>;
  outcomes: Record<string, number>;
  resources: Record<string, Record<"spent" | "gained" | "wasted" | "lost" | "left", number>>;
  intervals?: Record<MeterAmount, Interval>;
  /** The next three are only in a comparison. */
  tuning?: string;
  baseline?: MeterRow;
  difference?: Record<MeterAmount, Interval & { delta: MetricValue }>;
}
interface Spread {
  mean: number;
  p5: number;
  p50: number;
  p95: number;
}
/** The lost runs in which the same actor died first, to the same skill. */
interface LossGroup extends Interval {
  who: string | null;
  killer: string | null;
  skill: string | null;
  text: string;
  runs: number;
  share: number;
  time_ms: Spread;
  boss_hp_percent: Spread | null;
  last_seconds: { who: string; skill: string; damage: number }[];
  healing_received: number;
  wins_with_this_death: number;
  statuses: { on: string; status: string; share: number }[];
  apart: { text: string }[];
  watch: Watch;
}
interface Losses {
  runs: number;
  lost: number;
  won: number;
  wins_with_a_death: number;
  lost_means: "outcome" | "death";
  apart: { text: string }[];
  groups: LossGroup[];
  timeouts: LossGroup | null;
}
interface Weight extends Interval {
  key: string;
  change: string;
  delta: MetricValue;
  worth: MetricValue;
  worth_low: MetricValue;
  worth_high: MetricValue;
  per_point: MetricValue;
  worth_per_point: MetricValue;
  verdict: string;
  missing: number;
}
interface PivotType {
  who: string;
  name: string;
  level: number;
}
interface Pivot {
  metric: string;
  row_key: string;
  column_key: string | null;
  rows: unknown[];
  columns: unknown[];
  cells: Estimate[][];
  outliers: { who: string; text: string }[];
}
interface FittedRow extends Estimate {
  row: string;
  name: string | null;
  level: MetricValue;
  before: MetricValue;
  value: MetricValue;
  after: MetricValue;
  target: number;
}
interface Fit {
  key: string;
  metric: string;
  target: string;
  rows: FittedRow[];
}

interface ReportData {
  kind: "run" | "batch" | "compare" | "sweep" | "weights" | "tune";
  title: string;
  scope: string;
  answers: string[];
  expectations: { text: string; met: boolean }[];
  labels: Label[];
  /** What a reader has to know beside the answers, such as a stopping rule that was not met. */
  caveats: string[];
  warnings: string[];
  /** A sentence that names the variants which the charts leave out. */
  not_drawn?: string;
  runs?: number;
  variants: Variant[];
  timeline_runs: number;
  timeline_seeds?: string;
  settings: { name: string; against: string; rows: SettingRow[] }[];
  command: string;
  watch: Watch[];
  /** The metrics that the charts offer. The first is the one that the page's headline is about. */
  drawn?: string[];
  /** The metrics that --metric named. */
  chosen?: string[];
  metrics?: Record<string, MetricValue>;
  /** In a run's report: the key of the boss, if weaker NPCs died beside it. */
  boss?: string | null;
  estimates?: Record<string, Distribution>;
  baseline?: string;
  tunings?: { name: string; metrics: Record<string, MetricDifference> }[];
  meter?: MeterRow[];
  meter_totals?: MeterRow[];
  losses?: Losses;
  weights?: Weight[];
  pivot?: Pivot;
  /** The types that the pivot's rows and its columns name, if they name any. */
  pivot_types?: (PivotType[] | null)[];
  fit?: Fit;
  /** For each row that was not fitted, a sentence that says why. */
  unfitted?: string[];
  points?: SweepPoint[];
  sensitivity?: Record<string, Sensitivity[]>;
}

// TypeScript 4.8 does not know DecompressionStream, and Debian's Chart.js comes without its types.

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
    devicePixelRatio: number;
    font: { family: string };
  };
  static instances: Record<string, Chart>;
  readonly canvas: HTMLCanvasElement;
  destroy(): void;
}
