// The trace's data. docs/trace-format.md says what each field means.

interface Trace {
  format: 1;
  title: string;
  input: string;
  scalars: Record<string, number>;
  seed: string;
  card: string;
  optimised: boolean;
  failed: boolean;
  printed: string;
  more_printed: boolean;
  more_operations: boolean;
  files: { name: string; text: string }[];
  findings: Finding[];
  arguments: Argument[];
  operations: Operation[];
  launches: Launch[];
}

interface Finding {
  kind: string;
  title: string;
  detail: string;
  advice: string;
  sites: Site[];
  launch?: number;
  address?: number;
  offset?: number;
}

interface Site {
  file: number;
  line: number;
  action: string;
  block?: number;
  thread?: number;
}

interface Argument {
  name: string;
  count: number;
  columns: number;
  first: number;
  given?: string[];
  expected?: string[];
  actual?: string[];
  marks: string;
}

interface Operation {
  kind: "launch" | "upload" | "download" | "copy" | "fill" | "library";
  name: string;
  stream: number;
  bytes: number;
  start: number;
  end: number;
  launch?: number;
  file?: number;
  line?: number;
}

interface Launch {
  number: number;
  kernel: string;
  grid: number[];
  block: number[];
  stale: boolean;
  arrays: TracedArray[];
  contents: { array: number; block?: number; offset: number; bytes: string }[];
  accesses: Access[];
  blocks: Block[];
}

interface TracedArray {
  name: string;
  space: "global" | "shared" | "constant";
  address: number;
  bytes: number;
  type: string;
  shape: number[];
  declared: boolean;
  argument?: boolean;
}

interface Access {
  array: number;
  kind: "read" | "write" | "atomic";
  block: number;
  warp: number;
  lanes: number;
  size: number;
  offsets: number[];
  bytes?: string;
  sectors?: number;
  needed?: number;
  conflicts?: number;
  failed?: boolean;
}

interface Block {
  number: number;
  late: boolean;
  cut: boolean;
  thinned: boolean;
  warps: Step[][];
}

interface Step {
  file: number;
  line: number;
  active: number;
  waiting?: { line: number; lanes: number }[];
  accesses?: number[];
  until: number;
  barrier?: boolean;
  skipped?: number;
}
