// Runs memcard and inkjs in turns on the same stories, and prints a table for each.
// Usage: node compare.js STORY_BENCH FOLDER

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { Compiler, Story } from "inkjs/full";

import { randomSource, writeStory } from "./stories.js";

/** @typedef {Record<string, number>} Figures */

const [program, folder] = process.argv.slice(2);
const rounds = 3;
const workloads = [
  { sections: 2000, lines: 10, options: 3, logic: false, choices: 1000, targets: true, peer: true },
  { sections: 30, lines: 6, options: 2, logic: true, choices: 50, targets: false, peer: true },
  { sections: 150, lines: 120, options: 7, logic: true, choices: 300, targets: false, peer: true },
  { sections: 20000, lines: 10, options: 3, logic: false, choices: 10000, targets: false, peer: false },
];
const timings = [
  { key: "compile", label: "Compile", target: 100 },
  { key: "load", label: "Load, validated", target: 300 },
  { key: "line", label: "A line", target: 100 },
  { key: "save", label: "Save and restore the state", target: 10 },
];

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {number} times
 * @param {() => unknown} work
 */
function medianSeconds(times, work) {
  const seconds = Array.from({ length: times }, () => {
    const start = process.hrtime.bigint();
    work();
    return Number(process.hrtime.bigint() - start) / 1e9;
  });
  return median(seconds);
}

/**
 * @param {InstanceType<typeof Story>} story
 * @param {(lines: number, choices: number) => boolean} goesOn
 */
function walk(story, goesOn) {
  const random = randomSource();
  let [lines, choices, characters] = [0, 0, 0];
  story.ResetState();
  while (goesOn(lines, choices)) {
    if (story.canContinue) {
      // memcard gives the speaker apart, and no line break.
      characters += (story.Continue() ?? "").length - ": \n".length;
      ++lines;
    } else {
      story.ChooseChoiceIndex(random() % story.currentChoices.length);
      ++choices;
    }
  }
  return { lines, characters };
}

/**
 * @param {string} source
 * @param {number} choices
 * @returns {Figures}
 */
function measureInk(source, choices) {
  let json = "";
  const compile = medianSeconds(1, () => (json = new Compiler(source).Compile().ToJson() ?? ""));
  const load = medianSeconds(3, () => new Story(json));
  const story = new Story(json);
  let walked = { lines: 0, characters: 0 };
  const walking = medianSeconds(1, () => (walked = walk(story, (lines, made) => lines + made < 100000)));
  walk(story, (_, made) => made < choices);
  const save = medianSeconds(51, () => story.state.LoadJson(story.state.toJson()));
  const state = Buffer.byteLength(story.state.toJson());
  return { compile, load, line: walking / walked.lines, save, state, image: json.length, characters: walked.characters };
}

/** @param {number} seconds */
function time(seconds) {
  const [scale, unit] = seconds >= 1e-3 ? [1e3, "ms"] : seconds >= 1e-6 ? [1e6, "us"] : [1e9, "ns"];
  return `${Number((seconds * scale).toPrecision(3))} ${unit}`;
}

for (const workload of workloads) {
  const { sections, lines, options, logic, choices, targets, peer } = workload;
  const source = writeStory(workload);
  const path = join(folder, `${sections}.story`);
  writeFileSync(path, source.memcard);
  /** @type {Figures[][]} */
  const [ours, theirs] = [[], []];
  for (let round = 0; round < rounds; ++round) {
    ours.push(JSON.parse(execFileSync(program, [path, String(choices)], { encoding: "utf8" })));
    if (!peer) continue;
    theirs.push(measureInk(source.ink, choices));
    if (ours[round].characters !== theirs[round].characters) throw new Error("The two walks showed different text.");
  }

  /** @type {(label: string, key: string, show: (n: number) => string, goal: string, met: (n: number, ratio: number) => boolean) => void} */
  const row = (label, key, show, goal, met) => {
    const [own, other] = [ours, theirs].map((runs) => median(runs.map((figures) => figures[key])));
    const beside = other === undefined ? ["", ""] : [show(other), `${(other / own).toFixed(1)}x`];
    const verdict = targets && goal ? `${goal}: ${met(own, other / own) ? "met" : "MISSED"}` : "";
    console.log(`| ${[label, show(own), ...beside, verdict].join(" | ")} |`);
  };
  console.log(`\n${sections} sections of ${lines} lines and ${options} options${logic ? ", with variables" : ""}\n`);
  console.log("| | memcard | inkjs | Ratio | Target |\n|---|---|---|---|---|");
  for (const { key, label, target } of timings) row(label, key, time, `${target}x`, (_, ratio) => ratio >= target);
  row(`Stored state after ${choices} choices`, "state", (n) => `${n} B`, "4100 B", (n) => n <= 4100);
  row("Compiled story", "image", (n) => `${n} B`, "", () => true);
  row("Heap allocations while running", "allocations", String, "0", (n) => n === 0);
}
